#include <algorithm>
#include <cstdio>

#include "lab/workflows/acceptances.h"
#include "lab/workflows/sweep.h"
#include "tools/dexlab/lab_options.h"
#include "tools/dexlab/render/change_text.h"
#include "tools/dexlab/render/run_report.h"
#include "tools/dexlab/terminal.h"

namespace dexlab::cli {

namespace {

workflows::Thinning thinning_of(const Arguments& arguments) {
  workflows::Thinning thinning = {.first_parent = arguments.has("--first-parent")};
  thinning.every = arguments.integer("--every", 1);
  if (arguments.has("--last")) thinning.last = arguments.integer("--last", 1);
  return thinning;
}

void report_confirmations(std::span<const analysis::Change> changes) {
  if (changes.empty()) return;
  const auto count = [&](analysis::Cause cause) {
    return std::ranges::count_if(changes, [&](const analysis::Change& change) {
      const analysis::Attribution& found = change.attribution;
      return found.cause == cause &&
             (!found.blames_commit() || found.evidence == analysis::Evidence::kTurns);
    });
  };
  print_note(fmt::format("Steps measured in turns: {} confirmed, {} the machine's, {} unclear.",
                         count(analysis::Cause::kCommit), count(analysis::Cause::kMachine),
                         count(analysis::Cause::kUnclear)));
}

std::string verdict(const bench::Outcome& outcome) {
  if (!outcome.build_failure.empty()) return paint("no build", Style::kYellow);
  return outcome.has_failures() ? paint("failures", Style::kRed) : "measured";
}

Exit sweep(const Arguments& arguments) {
  bench::Suite suite = bench::read_suite(arguments.text("--suite"));
  bench::LabOptions options = lab_options_of(arguments);
  options.skip =
      arguments.has("--retry-failed") ? bench::Skip::kSucceeded : bench::Skip::kAllStored;
  const workflows::ConfirmOptions confirming = {
      .most_rounds = static_cast<int>(arguments.integer("--rounds", 2, bench::kMostIterations))};
  history::Store store = history::Store::open(arguments.text("--db"));
  const bench::Listener listener = progress_listener();
  bench::Lab lab(std::move(suite), std::move(options), &store, listener);

  const std::vector<history::Commit> range = workflows::commits_to_sweep(
      lab.repository(), arguments.text("RANGE"), thinning_of(arguments));
  std::vector<history::Commit> commits = range;
  const size_t known = std::erase_if(
      commits, [&](const history::Commit& commit) { return lab.is_measured(commit.hash); });
  if (known > 0)
    print_note(fmt::format("The history has {} already.", format_quantity(known, "commit")));
  lab.expect_commits(commits.size());

  const bool json = arguments.has("--json");
  std::vector<bench::Outcome> outcomes;
  size_t unbuilt = 0;
  bool has_failures = false;
  for (const history::Commit& commit : commits) {
    bench::Outcome outcome = lab.measure_commit(commit.hash);
    workflows::record_acceptances(lab, outcome.run, store, print_warning);
    has_failures |= outcome.has_failures();
    if (!outcome.build_failure.empty()) {
      ++unbuilt;
      print_warning(fmt::format("{}: {}", history::short_hash(commit.hash), outcome.build_failure));
    }
    if (json) {
      for (bench::Measured& measured : outcome.results) measured.result.classes = {};
      outcomes.push_back(std::move(outcome));
    } else {
      print(fmt::format("{}  {}\n", verdict(outcome), printable(format_commit(commit))));
      std::fflush(stdout);  // A log shows each commit as it ends.
    }
  }
  if (json) print(outcomes_json(outcomes));
  if (!arguments.has("--no-confirm")) {
    report_confirmations(workflows::confirm_steps(lab, store, range, confirming, listener));
  }
  if (has_failures || unbuilt > 0) {
    print_note("Failures are stored too, and later sweeps skip them unless given --retry-failed.");
  }
  if (unbuilt < commits.size())
    print_note("'dexlab detect' finds the changes; 'dexlab serve' charts them.");
  const bool nothing_built = known == 0 && unbuilt == commits.size();
  return has_failures || nothing_built ? Exit::kFailure : Exit::kSuccess;
}

}  // namespace

Command sweep_command() {
  return {
      .name = "sweep",
      .summary = "Build and measure a range of commits",
      .details =
          "Each commit is built with the suite's build command in a worktree of its own; your\n"
          "checkout is not touched. What the history has is skipped, so a sweep that was stopped\n"
          "goes on where it was. A commit that does not build is recorded and passed over.\n"
          "\n"
          "Then the two sides of each timing step are built again and measured in turns, so that\n"
          "no commit is blamed for a machine that got busy. 'dexlab detect' honours the verdicts.",
      .options = with_lab_options(
          {argument("RANGE", "As for `git log`: OLD..NEW, or a commit with all its ancestors"),
           option("--suite", "FILE", "The suite, for every commit")
               .by_default(bench::kDefaultSuite),
           flag("--first-parent", "Leave out the commits that merges brought in"),
           option("--every", "N", "Only every N-th commit, counted from the newest")
               .by_default("1"),
           option("--last", "N", "Only the newest N commits"),
           flag("--retry-failed", "Measure again what failed or did not build"),
           option("--rounds", "N", "The most rounds in which a step's sides take turns")
               .by_default("100"),
           flag("--no-confirm", "Do not measure steps in turns")}),
      .examples = {{"dexlab sweep v1.0..main", "Everything since a release"},
                   {"dexlab sweep main --first-parent --every 10 --last 30",
                    "A rough look at 300 commits, for `dexlab bisect` to refine"}},
      .run = sweep};
}

}  // namespace dexlab::cli
