#include "lab/workflows/acceptances.h"
#include "tools/dexlab/lab_options.h"
#include "tools/dexlab/render/run_report.h"
#include "tools/dexlab/terminal.h"
#include "tools/dexlab/units.h"

namespace dexlab::cli {

namespace {

void report(const bench::Outcome& outcome, const Arguments& arguments) {
  print(arguments.has("--json")
            ? outcome_json(outcome)
            : outcome_text(outcome, {.sum = arguments.text("--summary") == "sum",
                                     .all_metrics = arguments.has("--all-metrics"),
                                     .phases = arguments.has("--phases")}));
}

Exit run_suite(const Arguments& arguments) {
  bench::Suite suite = bench::read_suite(arguments.text("SUITE"));
  bench::LabOptions options = lab_options_of(arguments);
  options.build = !arguments.has("--no-build");
  if (arguments.has("--phases")) options.overrides.phases = true;
  if (arguments.has("--skip-existing")) options.skip = bench::Skip::kSucceeded;
  history::Store store = history::Store::open(arguments.text("--db"));
  bench::Lab lab(std::move(suite), std::move(options), &store, progress_listener());

  bench::Outcome outcome;
  try {
    outcome = lab.measure_checkout();
  } catch (const bench::Interrupted&) {
    report(lab.partial_outcome(), arguments);
    throw;
  }
  workflows::record_acceptances(lab, outcome.run, store, print_warning);
  if (!outcome.build_failure.empty()) print_error(outcome.build_failure);
  report(outcome, arguments);
  if (outcome.skipped > 0) {
    print_note(fmt::format("Skipped {} that the history has for this commit.",
                           format_quantity(outcome.skipped, "result")));
  } else if (outcome.results.empty()) {
    print_note("There was nothing to measure.");
  } else if (can_show_status()) {
    const std::string db = arguments.has("--db") ? " --db " + arguments.text("--db") : "";
    print_note(
        fmt::format("\nStored in {}; 'dexlab serve{}' charts it.", store.path().string(), db));
  }
  return outcome.has_failures() || !outcome.build_failure.empty() ? Exit::kFailure : Exit::kSuccess;
}

}  // namespace

Command run_command() {
  return {
      .name = "run",
      .summary = "Measure this checkout and store the results",
      .details =
          "Every sample is stored with the commit and the machine. If a benchmark fails, the\n"
          "others go on and the exit status is 1. The history gets only its status; the end of\n"
          "its output stays on this machine, for 'dexlab history list failures'.",
      .options = with_lab_options(
          {argument("SUITE", "A TOML file").by_default(bench::kDefaultSuite),
           flag("--skip-existing", "Leave out what has succeeded at this commit on this machine"),
           flag("--no-build", "Do not run the suite's build command"),
           option("--summary", "MODE", "How times are printed")
               .one_of({"mean", "sum"})
               .by_default("mean"),
           flag("--all-metrics", "Print every metric"),
           flag("--phases", "Print the timing trees")}),
      .examples = {{"dexlab run", "Measure dexlab.toml"},
                   {"dexlab run --benchmark 'Guava*' --iterations 20 --phases",
                    "Some benchmarks, more precisely, with their timing trees"},
                   {"dexlab run --shard 2/4 --db shard-2.db",
                    "One CI worker's share, for `dexlab import` to gather"}},
      .run = run_suite};
}

}  // namespace dexlab::cli
