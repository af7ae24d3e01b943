// What to bisect: a series, and the range in which it changed.
#pragma once

#include "lab/analysis/metrics.h"
#include "lab/bench/lab.h"

namespace dexlab::workflows {

struct BisectTarget {
  history::Series series;
  history::Commit old_end;
  history::Commit new_end;
};

/// Bisecting measures here, so a pattern can stand only for this machine. A whole name renames it.
std::string bisect_machine(const std::vector<std::string>& patterns);

/// Measures the ends of `range`, which is OLD..NEW, and takes the series that changed most clearly.
BisectTarget target_in_range(const std::string& range, bench::Lab& lab, history::Store& store,
                             const analysis::Selection& selection);

/// The change in the history that most deserves narrowing, of those that the suite can measure.
BisectTarget target_in_history(const bench::Lab& lab, const history::Store& store,
                               const analysis::Selection& selection, double floor);

/// The job that gives the target's series.
bench::Selection job_selection(const BisectTarget& target);

/// Whether the step that was found is too small to be all of the change between the ends.
bool is_partial_step(const analysis::Ratio& step, const analysis::Ratio& overall);

}  // namespace dexlab::workflows
