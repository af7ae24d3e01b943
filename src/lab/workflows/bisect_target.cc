#include "lab/workflows/bisect_target.h"

#include <algorithm>

#include "lab/analysis/steps/changes.h"
#include "lab/bench/bisect.h"
#include "lab/bench/side_by_side.h"

namespace dexlab::workflows {

using history::Commit;

std::string bisect_machine(const std::vector<std::string>& patterns) {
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

BisectTarget target_in_range(const std::string& range, bench::Lab& lab, history::Store& store,
                             const analysis::Selection& selection) {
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
  return {most_changed_series(lab, store, old_end, new_end, selection), old_end, new_end};
}

BisectTarget target_in_history(const bench::Lab& lab, const history::Store& store,
                               const analysis::Selection& selection, double floor) {
  std::vector<analysis::Change> changes = analysis::find_changes(store, selection, SIZE_MAX, floor);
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

bench::Selection job_selection(const BisectTarget& target) {
  const history::Series& series = target.series;
  return {{series.parent.empty() ? series.benchmark : series.parent}, {series.toolchain}};
}

bool is_partial_step(const analysis::Ratio& step, const analysis::Ratio& overall) {
  return !step.significant() || step.percent() / overall.percent() < 0.75;
}

}  // namespace dexlab::workflows
