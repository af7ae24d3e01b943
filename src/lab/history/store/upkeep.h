// Taking things out of a history. Choosing what to take changes nothing, so that a user can be told
// of it first.
#pragma once

#include <span>

#include "lab/history/store/store.h"

namespace dexlab::history {

/// A result without its numbers.
struct Entry {
  Result result;             ///< Only its id, names and status.
  size_t run = 0;            ///< An index into Inventory::runs.
  bool has_details = false;  ///< A timing tree or class sizes.
};

struct Inventory {
  std::vector<Run> runs;       ///< As Store::runs orders them.
  std::vector<Entry> entries;  ///< In the order of their runs.

  const Run& run_of(const Entry& entry) const { return runs[entry.run]; }
};

Inventory read_inventory(const Store& store);

struct PruneRules {
  /// Branch, try and dirty runs that were made before this time go.
  int64_t aside_before = 0;
  /// Of the main line, each benchmark, toolchain and machine keeps so many of its newest commits.
  size_t commits = SIZE_MAX;
  /// It keeps timing trees and class sizes for so many.
  size_t detailed_commits = SIZE_MAX;
};

struct Removal {
  std::vector<Entry> whole;
  std::vector<Entry> details;  ///< These lose only their timing trees and class sizes.
};

/// Spares the clean runs of releases and of commits with an accepted change, which are baselines.
Removal plan_pruning(const Store& store, const Inventory& inventory, const PruneRules& rules);

/// Also removes the runs, series and confirmations that are left without results, and then shrinks
/// the file. Commits and acceptances stay. Throws if a result is no longer what `inventory` saw.
void remove(Store& store, const Inventory& inventory, const Removal& removal);

}  // namespace dexlab::history
