// Two revisions side by side, series by series.
//
// Two runs differ by more than their samples suggest, because the machine changes between them.
// The intervals here allow for that, as far as each series' history shows it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "lab/analysis/revision.h"
#include "lab/analysis/run_noise.h"
#include "lab/analysis/steps/cause.h"

namespace dexlab::analysis {

struct Comparison {
  history::Series series;
  std::optional<history::Point> before;  ///< Absent when there is nothing to compare with.
  history::Point after;
  Ratio ratio;  ///< Without `before`, only `ratio.after` is set.
  bool exact = false;
  size_t runs_before = 1;  ///< How many runs `ratio.before` is the level of.
  size_t rounds = 0;       ///< If both sides were measured afresh, in turns: how many times each.
  std::optional<RunNoise> noise;  ///< What `ratio` allows for, if the series is noisy.
  Attribution attribution;        ///< Set only by attribute_causes.
  /// The new side lacks the series, so only `before` and `ratio.before` are set.
  bool missing = false;

  /// Whether the ratio is significant, and not put down to the machine.
  bool shows_change() const { return ratio.significant() && attribution.blames_commit(); }
  /// Whether noise leaves room for a change of over 10%, so that "unchanged" would claim too much.
  bool is_vague() const;
};

/// Every selected series that was measured at `after`, against the same series at `before`.
std::vector<Comparison> compare_revisions(const history::Store& store, const Revision& before,
                                          const Revision& after, const Selection& selection = {});

/// The same, with each series against its own baseline, pooled as compare_points describes.
std::vector<Comparison> compare_with_baselines(const history::Store& store,
                                               const Revision& revision,
                                               const Selection& selection = {},
                                               size_t most_pooled = 10);

/// Compares `after` with the last of `earlier`, which are in order and show the noise. Where up to
/// `pooled` of them agree with that last one, their common level stands in for it.
Comparison compare_points(const history::Series& series, std::span<const history::Point> earlier,
                          history::Point after, size_t pooled = 1);

}  // namespace dexlab::analysis
