#include <algorithm>

#include "cli/change_text.h"
#include "cli/lab_options.h"
#include "cli/run_report.h"
#include "cli/terminal.h"

namespace dexlab::cli {

namespace {

/// The last commit is always among them.
std::vector<history::Commit> commits_to_sweep(const bench::Lab& lab, const Arguments& arguments) {
  const std::string& range = arguments.text("RANGE");
  std::vector<history::Commit> all =
      lab.repository().commits(range, arguments.has("--first-parent"));
  if (all.empty()) fail("'{}' holds no commit; a range is OLD..NEW, without OLD", range);
  const size_t step = arguments.integer("--every", 1);
  const size_t most = arguments.has("--last") ? arguments.integer("--last", 1) : all.size();
  std::vector<history::Commit> chosen;
  for (size_t back = 0; back < all.size() && chosen.size() < most; back += step) {
    chosen.push_back(std::move(all[all.size() - 1 - back]));
  }
  std::ranges::reverse(chosen);
  return chosen;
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
  history::Store store = history::Store::open(arguments.text("--db"));
  bench::Lab lab(std::move(suite), std::move(options), &store, progress_listener());

  std::vector<history::Commit> commits = commits_to_sweep(lab, arguments);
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
    }
  }
  if (json) print(outcomes_json(outcomes));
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
          "goes on where it was. A commit that does not build is recorded and passed over.",
      .options = with_lab_options(
          {argument("RANGE", "As for `git log`: OLD..NEW, or a commit with all its ancestors"),
           option("--suite", "FILE", "The suite, for every commit")
               .by_default(bench::kDefaultSuite),
           flag("--first-parent", "Leave out the commits that merges brought in"),
           option("--every", "N", "Only every N-th commit, counted from the newest")
               .by_default("1"),
           option("--last", "N", "Only the newest N commits"),
           flag("--retry-failed", "Measure again what failed or did not build")}),
      .examples = {{"dexlab sweep v1.0..main", "Everything since a release"},
                   {"dexlab sweep main --first-parent --every 10 --last 30",
                    "A rough look at 300 commits, for `dexlab bisect` to refine"}},
      .run = sweep};
}

}  // namespace dexlab::cli
