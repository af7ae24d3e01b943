// What `dexlab diff` found, for each of its formats to print.
#pragma once

#include "lab/common/rule_changes.h"
#include "lab/size/app/app_diff.h"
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
  struct AppLevelChanges {
    size::AppLevel level;
    size::Measure measure;
    size::Tally tally;
    std::vector<size::PartChange> changes;
  };

  Side before;
  Side after;
  std::vector<LevelChanges> levels;
  std::vector<size::Verdict> verdicts;
  bool has_chosen_levels = false;

  /// If so, both profiles have their `app`.
  bool compares_apps = false;
  std::vector<AppLevelChanges> app_levels;
  std::vector<std::string> manifest_added;
  std::vector<std::string> manifest_removed;

  /// Absent unless both builds came with a report on their rules.
  std::optional<std::vector<RuleChange>> rules;
  size_t rules_shown = SIZE_MAX;

  bool has_archives() const { return before.profile.has_archive && after.profile.has_archive; }
  int64_t growth() const { return after.profile.total - before.profile.total; }
};

}  // namespace dexlab::cli
