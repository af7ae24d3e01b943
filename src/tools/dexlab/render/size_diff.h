// What `dexlab diff` found, for each of its formats to print.
#pragma once

#include "lab/size/breakdown.h"
#include "lab/size/budget.h"
#include "lab/size/diff.h"

namespace dexlab::cli {

struct SizeDiff {
  struct Side {
    std::string name;
    size::Profile profile;
  };
  struct LevelChanges {
    size::Level level;
    /// Of the list before it was cut.
    size::Tally tally;
    std::vector<size::Change> changes;
  };

  Side before;
  Side after;
  std::vector<LevelChanges> levels;
  std::vector<size::Verdict> verdicts;

  int64_t growth() const { return after.profile.total - before.profile.total; }
};

}  // namespace dexlab::cli
