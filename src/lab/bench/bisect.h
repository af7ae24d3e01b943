// Narrows a change in one series to the commit that made it.
#pragma once

#include "lab/analysis/gate/gate.h"
#include "lab/analysis/steps/candidates.h"
#include "lab/bench/lab.h"

namespace dexlab::bench {

struct BisectOptions {
  bool first_parent = false;
  double floor = analysis::kDefaultFloor;
  int most_rounds = 0;
  /// Told of each commit as it is placed. May be empty.
  std::function<void(const history::Commit&, analysis::Level, size_t candidates_left)> on_probe;
};

struct Bisection {
  history::Series series;
  bool exact = false;
  analysis::Ratio overall;  ///< Between the ends of the range.
  /// The commit that made the change, or all that may have when some could not be measured,
  /// ancestors first. Empty if the ends do not clearly differ.
  std::vector<history::Commit> suspects;
  history::Commit previous;  ///< The latest commit found at the old level.
  analysis::Ratio step;      ///< From `previous` to the last suspect.
  size_t probes = 0;         ///< How many commits inside the range were tried.
};

/// Measures the ends of a range into the history, unless they are there, and returns the selected
/// series that most clearly changed between them.
history::Series most_changed_series(Lab& lab, history::Store& store, const history::Commit& old_end,
                                    const history::Commit& new_end,
                                    const analysis::Selection& selection);

/// `lab` measures the series' benchmark into `store`. An exact series needs one run of each commit,
/// which may come from the history. A noisy one is measured in turns with the ends of the range,
/// until it is clear which it is like; only the commits on either side of the step are stored.
Bisection bisect(Lab& lab, history::Store& store, const history::Series& series,
                 const history::Commit& old_end, const history::Commit& new_end,
                 const BisectOptions& options, const Listener& listener);

}  // namespace dexlab::bench
