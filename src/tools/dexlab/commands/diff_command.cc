#include <algorithm>

#include "lab/size/keep_report.h"
#include "support/error.h"
#include "tools/dexlab/chosen_flag.h"
#include "tools/dexlab/command.h"
#include "tools/dexlab/render/size/diff_text.h"
#include "tools/dexlab/render/size/size_data.h"
#include "tools/dexlab/render/size/size_html.h"
#include "tools/dexlab/size_options.h"
#include "tools/dexlab/terminal.h"

namespace dexlab::cli {
namespace {

using size::AppLevel;
using size::Level;

Levels levels_from(const Arguments& arguments) {
  if (arguments.has("--by")) return levels_named(arguments.list("--by"));
  Levels levels;
  levels.code = {Level::kSection, Level::kPackage, Level::kClass, Level::kMethod};
  levels.app = {AppLevel::kEntry, AppLevel::kDependency, AppLevel::kOwner, AppLevel::kResource,
                AppLevel::kElfSection};
  if (!arguments.has("--owners")) std::erase(levels.app, AppLevel::kOwner);
  return levels;
}

/// `side` is "old" or "new".
SizeDiff::Side read_side(const Arguments& arguments, const std::string& path, std::string_view side,
                         size::ProfileOptions options, bool shows_names) {
  const std::string mapping_option = fmt::format("--{}-mapping", side);
  options.mapping_path = arguments.text(mapping_option);
  if (options.app) {
    const std::vector<std::string>& own = arguments.list(fmt::format("--{}-jars", side));
    options.app->jars.insert(options.app->jars.begin(), own.begin(), own.end());
  }
  size::Profile profile = read_and_warn({&path, 1}, options);
  if (shows_names && profile.lacks_mapping()) {
    print_warning(
        fmt::format("{}: R8 may have renamed its classes, which counts as change without {}", path,
                    mapping_option));
  }
  return {path, std::move(profile)};
}

SizeDiff read_sides(const Arguments& arguments, Levels levels,
                    std::span<const size::Budget> budgets) {
  for (const size::Budget& budget : budgets) {
    if (budget.is_for_app()) levels.app.push_back(budget.level().value_or(AppLevel::kContent));
  }
  const bool shows_names = std::ranges::any_of(levels.code, size::has_owners) ||
                           std::ranges::any_of(levels.app, size::is_by_class);
  levels.code.push_back(Level::kClass);
  const size::ProfileOptions options = profile_options_from(arguments, levels);
  SizeDiff diff;
  diff.before = read_side(arguments, arguments.text("OLD"), "old", options, shows_names);
  diff.after = read_side(arguments, arguments.text("NEW"), "new", options, shows_names);
  const size::Profile& before = diff.before.profile;
  const size::Profile& after = diff.after.profile;
  if (before.total != 0 && after.total != 0 && before.jars.empty() != after.jars.empty()) {
    print_warning("one side is DEX and the other class files, whose sizes mean different things");
  }
  if (before.app && after.app) {
    for (const std::string& warning : after.app->unused_owner_rules) {
      if (std::ranges::count(before.app->unused_owner_rules, warning) > 0) print_warning(warning);
    }
  }
  return diff;
}

void compare_code(SizeDiff& diff, std::span<const Level> levels, const size::Selection& selection,
                  size_t top) {
  const size::Profile& before = diff.before.profile;
  const size::Profile old_files = size::files_as_if_at(before, diff.before.name, diff.after.name);
  for (const Level level : levels) {
    std::vector<size::Change> changes = size::match_rows(
        size::breakdown(level <= Level::kFile ? old_files : before, level, selection),
        size::breakdown(diff.after.profile, level, selection));
    const size::Tally tally = size::tally(changes);
    diff.levels.push_back({level, tally, size::largest_first(std::move(changes), top)});
  }
}

void compare_apps(SizeDiff& diff, std::span<const AppLevel> levels,
                  std::optional<size::Measure> chosen, const size::Selection& selection,
                  size_t top) {
  const size::AppProfile& before = diff.before.profile.app.value();
  const size::AppProfile& after = diff.after.profile.app.value();
  const std::vector<std::string> old_facts = manifest_facts(before);
  const std::vector<std::string> new_facts = manifest_facts(after);
  std::ranges::set_difference(new_facts, old_facts, std::back_inserter(diff.manifest_added));
  std::ranges::set_difference(old_facts, new_facts, std::back_inserter(diff.manifest_removed));
  for (const AppLevel level : levels) {
    const size::Measure measure = chosen.value_or(usual_measure(level));
    std::vector<size::PartChange> changes = compare_parts(before, after, level, measure, selection);
    const size::Tally tally = size::tally(changes);
    diff.app_levels.push_back(
        {level, measure, tally, size::largest_first(std::move(changes), measure, top)});
  }
}

std::optional<std::vector<RuleChange>> rule_changes_from(const Arguments& arguments) {
  if (arguments.has("--old-keep-report") != arguments.has("--new-keep-report")) {
    fail("--old-keep-report and --new-keep-report must be given together");
  }
  if (!arguments.has("--old-keep-report")) return std::nullopt;
  const std::vector<RuleSize> before = size::read_keep_report(arguments.text("--old-keep-report"));
  return compare_rules(before, size::read_keep_report(arguments.text("--new-keep-report")));
}

Exit print_diff(const Arguments& arguments) {
  const std::string_view format = chosen_flag(arguments, {"--csv", "--json", "--markdown"});
  const Levels levels = levels_from(arguments);
  const size::Selection selection = selection_from(arguments, levels);
  const size_t top = top_from(arguments, format);
  const std::optional<size::Measure> measure = measure_from(arguments);
  const std::vector<size::Budget> budgets(arguments.list("--budget").begin(),
                                          arguments.list("--budget").end());
  if (arguments.has("--html")) {
    check_page_path(
        arguments.text("--html"),
        std::array{arguments.text("OLD"), arguments.text("NEW"), arguments.text("--old-mapping"),
                   arguments.text("--new-mapping"), arguments.text("--owners"),
                   arguments.text("--old-keep-report"), arguments.text("--new-keep-report")});
  }

  SizeDiff diff = read_sides(arguments, levels, budgets);
  for (const size::Budget& budget : budgets) {
    diff.verdicts.push_back(budget.judge(diff.before.profile, diff.after.profile, measure));
  }
  diff.has_chosen_levels = arguments.has("--by");
  diff.rules = rule_changes_from(arguments);
  if (top != 0) diff.rules_shown = top;
  compare_code(diff, levels.code, selection, top);
  // Bare DEX files are no app, and have only the levels that were asked for.
  std::vector<AppLevel> app_levels = levels.app;
  if (!diff.has_archives() && !diff.has_chosen_levels) {
    const bool has_jars =
        arguments.has("--jars") || arguments.has("--old-jars") || arguments.has("--new-jars");
    std::erase_if(app_levels, [&](AppLevel level) {
      return level != AppLevel::kOwner && (level != AppLevel::kDependency || !has_jars);
    });
  }
  diff.compares_apps = diff.has_archives() || !app_levels.empty();
  if (diff.compares_apps) compare_apps(diff, app_levels, measure, selection, top);

  if (arguments.has("--html")) write_diff_page(arguments.text("--html"), diff);
  if (format == "--json") {
    print(diff_json(diff));
  } else if (format == "--csv") {
    print(diff_csv(diff));
  } else {
    print(format == "--markdown" ? diff_markdown(diff) : diff_text(diff));
  }
  const bool is_over = std::ranges::any_of(diff.verdicts, &size::Verdict::is_exceeded);
  if (is_over && !format.empty()) print_note("Over budget");
  return is_over ? Exit::kFailure : Exit::kSuccess;
}

}  // namespace

Command diff_command() {
  return {
      .name = "diff",
      .summary = "Show what grew and shrank between two builds",
      .details =
          "Lists what changed in the manifest, entries, dependencies, resources, native code,\n"
          "DEX sections, packages, classes and methods, largest change first. Moving a class\n"
          "to another DEX file changes only the shared overhead.\n"
          "\n"
          "The exit status is 1 if a budget is exceeded. One without a scope holds for both the\n"
          "DEX and the whole app. A scope is a package, a class, LEVEL:NAME as in entry:assets,\n"
          "or one of total:dex, total:stored, total:uncompressed and total:download.",
      .options = with_breakdown_options(
          {argument("OLD", "A DEX file, APK, bundle, AAR, jar or folder"),
           argument("NEW", "The build to compare with it"),
           level_option("Show only this level").repeated(),
           option("--old-mapping", "FILE", "The R8 or ProGuard mapping of OLD"),
           option("--new-mapping", "FILE", "The mapping of NEW"),
           option("--old-keep-report", "FILE", "dexlab-r8's report on the rules of OLD, in JSON"),
           option("--new-keep-report", "FILE", "That of NEW; shows what each rule costs"),
           option("--old-jars", "PATH", "As --jars, for OLD alone").repeated(),
           option("--new-jars", "PATH", "As --jars, for NEW alone").repeated(),
           option("--budget", "[SCOPE=]LIMIT", "Growth to allow, such as 20KiB or 1%").repeated(),
           flag("--markdown", "Print a comment for a pull request"),
           option("--top", "N", "Rows a level, or 0 for all; CSV and JSON have all unless given")
               .by_default("10")}),
      .examples = {{"dexlab diff old.apk new.apk --html diff.html", "What changed, with a treemap"},
                   {"dexlab diff old.aab new.aab --markdown --budget 1% --budget com.example=8KiB",
                    "A gate for a pull request"}},
      .run = print_diff};
}

}  // namespace dexlab::cli
