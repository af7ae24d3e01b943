// Two timing trees compared. Phases are matched by title and kind; times are nanoseconds.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lab/analysis/run_noise.h"
#include "lab/history/model.h"

namespace dexlab::analysis {

/// A node of the union of two trees. A phase that one side lacks took no time there.
struct PhaseComparison {
  std::string title;
  history::PhaseKind kind = history::PhaseKind::kPlain;
  Ratio total;  ///< With its children.
  Ratio own;    ///< Without them.
  /// What the change of its own time adds to the wall time. Workers' time is shared among threads.
  /// The effects of a tree sum to the change of its root.
  double effect = 0;
  /// Its part of the wall time, with its children.
  double wall_before = 0;
  double wall_after = 0;
  std::vector<PhaseComparison> children;
};

/// `noise` is that of the benchmark's wall time: a busy machine slows every phase by as much.
PhaseComparison compare_phases(const history::Phase& before, const history::Phase& after,
                               const std::optional<RunNoise>& noise = std::nullopt);

struct MovedPhase {
  std::vector<std::string>
      path;                   ///< Titles from below the root; the root's own time has its title.
  bool has_children = false;  ///< If so, this is the time that they leave unaccounted.
  Ratio own;
  double effect = 0;
  bool significant = false;  ///< At 5%, allowing for the number of phases.
  bool is_root = false;
};

/// The phases whose own time moved by at least a thousandth of the whole, largest effect first.
/// Ranking by own time names the phase that did the work, and not all of its parents.
std::vector<MovedPhase> rank_phases(const PhaseComparison& root);

}  // namespace dexlab::analysis
