#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/json.h"
#include "bench/bisect.h"
#include "bench/side_by_side.h"
#include "cli/change_text.h"
#include "cli/lab_options.h"
#include "cli/selection_options.h"
#include "cli/units.h"

namespace dexlab::cli {
namespace {

using analysis::Json;
using analysis::Level;
using history::Commit;
using history::Series;
using history::short_hash;

struct Target {
  Series series;
  Commit old_end;
  Commit new_end;
};

/// Bisecting measures here, so a pattern can stand only for this machine. A name renames it.
std::string machine_of(const Arguments& arguments) {
  const std::vector<std::string>& patterns = arguments.list("--machine");
  std::string here = bench::this_machine().name;
  const auto is_here = [&](const std::string& pattern) { return analysis::matches(pattern, here); };
  if (patterns.empty() || std::ranges::any_of(patterns, is_here)) return here;
  if (patterns.size() > 1 || patterns[0].find_first_of("*?[") != std::string::npos) {
    fail(
        "--machine: bisect measures on this machine, '{}', which that does not match; give one "
        "whole name to store the runs under another",
        here);
  }
  return patterns[0];
}

bench::Lab lab_for(const Arguments& arguments, history::Store& store, bench::Selection selection) {
  return {bench::read_suite(arguments.text("--suite")),
          {.selection = std::move(selection),
           .overrides = settings_of(arguments),
           .skip = bench::Skip::kAllStored,
           .machine = machine_of(arguments),
           .repository = arguments.text("--repo")},
          &store,
          {.on_activity = progress_listener().on_activity, .on_warning = print_warning}};
}

analysis::Selection series_wanted(const Arguments& arguments) {
  return {arguments.list("--benchmark"),
          arguments.list("--metric"),
          arguments.list("--toolchain"),
          {machine_of(arguments)}};
}

Target target_in_range(const Arguments& arguments, bench::Lab& lab, history::Store& store) {
  const std::string& range = arguments.text("RANGE");
  const size_t dots = range.find("..");
  if (dots == std::string::npos || dots == 0 || range.find("...") != std::string::npos) {
    fail("'{}' is not a range OLD..NEW", range);
  }
  const bench::Repository& repository = lab.repository();
  const Commit old_end = repository.commit(range.substr(0, dots));
  const Commit new_end = repository.commit(range.ends_with("..") ? "HEAD" : range.substr(dots + 2));
  if (old_end.hash == new_end.hash || !repository.is_ancestor(old_end.hash, new_end.hash)) {
    fail("in '{}', the first commit must be an ancestor of the second", range);
  }
  return {most_changed_series(lab, store, old_end, new_end, series_wanted(arguments)), old_end,
          new_end};
}

Target target_in_history(const Arguments& arguments, const bench::Lab& lab,
                         const history::Store& store) {
  std::vector<analysis::Change> changes =
      analysis::find_changes(store, series_wanted(arguments), SIZE_MAX, floor_of(arguments));
  std::erase_if(changes, [&](const analysis::Change& change) {
    return !job_of(lab, change.series) || change.series.toolchain == bench::kYardstickToolchain;
  });
  const analysis::Change* next = next_to_bisect(changes);
  if (next == nullptr) {
    fail("no change in this machine's history needs narrowing; name a range, as OLD..NEW");
  }
  const analysis::Change& change = *next;
  const bench::Repository& repository = lab.repository();
  const bool previous_is_suspect = std::ranges::count(change.suspects, change.previous.hash) > 0;
  return {
      change.series,
      repository.commit(previous_is_suspect ? change.suspects.front() + "^" : change.previous.hash),
      repository.commit(change.suspects.back())};
}

void report_probe(const Commit& commit, Level level, size_t candidates_left) {
  const char* known = level == Level::kOld ? "old level" : "new level";
  print_note(fmt::format("{}  {}  ({} left)", level == Level::kUnknown ? "no result" : known,
                         format_commit(commit), format_quantity(candidates_left, "commit")));
}

std::string describe(const analysis::Ratio& ratio, const Series& series, bool exact) {
  const std::string precision = format_precision(ratio, exact, series.unit);
  return printable(fmt::format("{} -> {}  {}{}", format_value(ratio.before, series.unit),
                               format_value(ratio.after, series.unit), format_ratio(ratio),
                               precision.empty() ? "" : "  (" + precision + ")"));
}

void print_bisection(const bench::Bisection& found) {
  const Series& series = found.series;
  const std::string name = printable(series.benchmark + " " + series.metric);
  if (found.suspects.empty()) {
    return print(fmt::format("The ends of the range do not clearly differ in {}:\n  {}\n", name,
                             describe(found.overall, series, found.exact)));
  }
  print(found.suspects.size() == 1
            ? fmt::format("{} changed at\n", name)
            : fmt::format("{} changed at one of these, of which only the last could be measured\n",
                          name));
  for (const Commit& suspect : found.suspects) {
    print("  " + paint(format_commit(suspect), Style::kBold) + "\n");
  }
  print(fmt::format("\n  This step    {}\n  Whole range  {}\n\n",
                    describe(found.step, series, found.exact),
                    describe(found.overall, series, found.exact)));
  if (!found.step.significant() || found.step.percent() / found.overall.percent() < 0.75) {
    print("That is only part of the change; 'dexlab sweep' shows where the rest is.\n");
  }
  print(fmt::format("To see where: dexlab explain {} {}\n", short_hash(found.previous.hash),
                    short_hash(found.suspects.back().hash)));
}

Json json_of(const bench::Bisection& found) {
  Json json = analysis::json_of(found.series);
  const bool has_step = !found.suspects.empty();
  json["commit"] = found.suspects.size() == 1 ? Json(found.suspects[0].hash) : Json();
  json["previous"] = has_step ? Json(found.previous.hash) : Json();
  json["suspects"] = Json::array();
  for (const Commit& suspect : found.suspects) json["suspects"].push_back(suspect.hash);
  json["step"] = has_step ? analysis::json_of(found.step) : Json();
  json["overall"] = analysis::json_of(found.overall);
  json["probes"] = found.probes;
  return json;
}

Target find_target(const Arguments& arguments, history::Store& store) {
  bench::Lab lab =
      lab_for(arguments, store, {arguments.list("--benchmark"), arguments.list("--toolchain")});
  return arguments.has("RANGE") ? target_in_range(arguments, lab, store)
                                : target_in_history(arguments, lab, store);
}

Exit bisect(const Arguments& arguments) {
  const bench::BisectOptions options = {
      .first_parent = arguments.has("--first-parent"),
      .floor = floor_of(arguments),
      .most_rounds = static_cast<int>(arguments.integer("--rounds", 2)),
      .on_probe = report_probe};
  history::Store store = history::Store::open(arguments.text("--db"));
  const auto [series, old_end, new_end] = find_target(arguments, store);
  print_note(fmt::format("Bisecting {} {} over {}..{}", series.benchmark, series.metric,
                         short_hash(old_end.hash), short_hash(new_end.hash)));

  bench::Lab lab =
      lab_for(arguments, store,
              {{series.parent.empty() ? series.benchmark : series.parent}, {series.toolchain}});
  const bench::Bisection found =
      bench::bisect(lab, store, series, old_end, new_end, options, progress_listener());
  if (arguments.has("--json")) {
    print(analysis::text_of(json_of(found)));
  } else {
    print_bisection(found);
  }
  return found.suspects.empty() ? Exit::kFailure : Exit::kSuccess;
}

}  // namespace

Command bisect_command() {
  std::vector<Option> options = {
      argument("RANGE", "OLD..NEW (default: the latest change that spans several commits)")
          .optional(),
      option("--suite", "FILE", "The suite, for every commit").by_default(bench::kDefaultSuite),
      option("--repo", "FOLDER", "The git repository (default: the suite's, or this folder's)"),
      flag("--first-parent", "Leave out the commits that merges brought in"),
      option("--rounds", "N", "The most turns that each commit gets").by_default("100"),
      floor_option()};
  std::ranges::move(iteration_options(), std::back_inserter(options));
  return {.name = "bisect",
          .summary = "Measure the commits needed to pin a change on one",
          .details =
              "Follows the selected series that changed most between the ends of the range. A\n"
              "size needs one run of each commit tried. For a time, each runs in turns with the\n"
              "two ends until it is clear which it is like. Commits are built in worktrees of\n"
              "their own, and those that do not build are passed over. Exits 1 if the ends do\n"
              "not differ.",
          .options = with_selection_options(options),
          .examples = {{"dexlab bisect", "Narrow the latest range that 'dexlab detect' found"},
                       {"dexlab bisect v1.0..main --benchmark Guava --metric wall_time",
                        "Find the commit that slowed one benchmark"}},
          .run = bisect};
}

}  // namespace dexlab::cli
