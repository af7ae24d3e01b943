#include <algorithm>

#include "tools/dexlab/chosen_flag.h"
#include "tools/dexlab/command.h"
#include "tools/dexlab/render/diff_text.h"
#include "tools/dexlab/render/size_data.h"
#include "tools/dexlab/render/size_html.h"
#include "tools/dexlab/size_options.h"
#include "tools/dexlab/terminal.h"

namespace dexlab::cli {
namespace {

using size::Level;

std::vector<Level> levels_from(const Arguments& arguments) {
  if (!arguments.has("--by"))
    return {Level::kSection, Level::kPackage, Level::kClass, Level::kMethod};
  std::vector<Level> levels;
  for (const std::string_view name : size::kLevelNames) {
    if (std::ranges::count(arguments.list("--by"), name) > 0) {
      levels.push_back(size::level_named(name));
    }
  }
  return levels;
}

void warn_of_missing_mapping(const SizeDiff::Side& side, std::string_view option) {
  if (!side.profile.lacks_mapping()) return;
  print_warning(fmt::format(
      "{}: R8 may have renamed its classes, which counts as change without {}", side.name, option));
}

Exit print_diff(const Arguments& arguments) {
  const std::string_view format = chosen_flag(arguments, {"--csv", "--json", "--markdown"});
  const std::vector<Level> levels = levels_from(arguments);
  const size::Selection selection = selection_from(arguments, levels);
  const size_t top = top_from(arguments, format);
  const std::vector<size::Budget> budgets(arguments.list("--budget").begin(),
                                          arguments.list("--budget").end());

  if (arguments.has("--html")) {
    check_page_path(arguments.text("--html"),
                    std::array{arguments.text("OLD"), arguments.text("NEW"),
                               arguments.text("--old-mapping"), arguments.text("--new-mapping")});
  }

  const auto read_side = [&](std::string_view argument, std::string_view mapping_option) {
    const std::string& path = arguments.text(argument);
    SizeDiff::Side side{path, profile_from(arguments, {&path, 1}, mapping_option,
                                           std::max(levels.back(), Level::kClass))};
    if (size::has_owners(levels.back())) warn_of_missing_mapping(side, mapping_option);
    return side;
  };
  SizeDiff diff{read_side("OLD", "--old-mapping"), read_side("NEW", "--new-mapping")};
  const size::Profile& before = diff.before.profile;
  const size::Profile& after = diff.after.profile;
  for (const size::Budget& budget : budgets) diff.verdicts.push_back(budget.judge(before, after));
  const size::Profile old_files = size::files_as_if_at(before, diff.before.name, diff.after.name);
  for (const Level level : levels) {
    const size::Profile& old_side = level <= Level::kFile ? old_files : before;
    std::vector<size::Change> changes = size::match_rows(
        size::breakdown(old_side, level, selection), size::breakdown(after, level, selection));
    const size::Tally tally = size::tally(changes);
    diff.levels.push_back({level, tally, size::largest_first(std::move(changes), top)});
  }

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
          "Lists the sections, packages, classes and methods that changed, largest change\n"
          "first. Moving a class to another DEX file changes only the shared overhead.\n"
          "The exit status is 1 if a budget is exceeded.",
      .options = with_breakdown_options(
          {argument("OLD", "A DEX file, APK, bundle, zip or folder"),
           argument("NEW", "The build to compare with it"),
           level_option("Show only this level").repeated(),
           option("--old-mapping", "FILE", "The R8 or ProGuard mapping of OLD"),
           option("--new-mapping", "FILE", "The mapping of NEW"),
           option("--budget", "[PACKAGE=]LIMIT", "Growth to allow, such as 20KiB or 1%").repeated(),
           flag("--markdown", "Print a comment for a pull request"),
           option("--top", "N", "Rows a level, or 0 for all; CSV and JSON have all unless given")
               .by_default("10")}),
      .examples = {{"dexlab diff old.apk new.apk --html diff.html", "What changed, with a treemap"},
                   {"dexlab diff old.aab new.aab --markdown --budget 1% --budget com.example=8KiB",
                    "A gate for a pull request"}},
      .run = print_diff};
}

}  // namespace dexlab::cli
