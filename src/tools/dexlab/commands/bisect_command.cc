#include <algorithm>
#include <nlohmann/json.hpp>

#include "lab/analysis/json.h"
#include "lab/bench/bisect.h"
#include "lab/workflows/bisect_target.h"
#include "tools/dexlab/lab_options.h"
#include "tools/dexlab/render/change_text.h"
#include "tools/dexlab/selection_options.h"
#include "tools/dexlab/units.h"

namespace dexlab::cli {
namespace {

using analysis::Json;
using analysis::Level;
using history::Commit;
using history::Series;
using history::short_hash;

bench::Lab lab_for(const Arguments& arguments, history::Store& store, bench::Selection selection) {
  return {bench::read_suite(arguments.text("--suite")),
          {.selection = std::move(selection),
           .overrides = settings_of(arguments),
           .skip = bench::Skip::kAllStored,
           .machine = workflows::bisect_machine(arguments.list("--machine")),
           .repository = arguments.text("--repo")},
          &store,
          {.on_activity = progress_listener().on_activity, .on_warning = print_warning}};
}

analysis::Selection series_wanted(const Arguments& arguments) {
  return {arguments.list("--benchmark"),
          arguments.list("--metric"),
          arguments.list("--toolchain"),
          {workflows::bisect_machine(arguments.list("--machine"))}};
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
  if (workflows::is_partial_step(found.step, found.overall)) {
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

workflows::BisectTarget find_target(const Arguments& arguments, history::Store& store) {
  bench::Lab lab =
      lab_for(arguments, store, {arguments.list("--benchmark"), arguments.list("--toolchain")});
  const analysis::Selection wanted = series_wanted(arguments);
  return arguments.has("RANGE")
             ? workflows::target_in_range(arguments.text("RANGE"), lab, store, wanted)
             : workflows::target_in_history(lab, store, wanted, floor_of(arguments));
}

Exit bisect(const Arguments& arguments) {
  const bench::BisectOptions options = {
      .first_parent = arguments.has("--first-parent"),
      .floor = floor_of(arguments),
      .most_rounds = static_cast<int>(arguments.integer("--rounds", 2)),
      .on_probe = report_probe};
  history::Store store = history::Store::open(arguments.text("--db"));
  const workflows::BisectTarget target = find_target(arguments, store);
  const auto& [series, old_end, new_end] = target;
  print_note(fmt::format("Bisecting {} {} over {}..{}", series.benchmark, series.metric,
                         short_hash(old_end.hash), short_hash(new_end.hash)));

  bench::Lab lab = lab_for(arguments, store, job_selection(target));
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
