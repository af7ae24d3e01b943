#include "lab/analysis/steps/toolchain_changes.h"

#include <algorithm>

namespace dexlab::analysis {

std::vector<ToolchainChange> toolchain_changes(const history::Store& store,
                                               std::span<const Comparison> comparisons) {
  std::vector<ToolchainChange> changes;
  for (const Comparison& one : comparisons) {
    if (!one.before || one.missing || one.rounds > 0) continue;
    const ToolchainChange change = {one.series.toolchain,
                                    store.run(one.before->run_id).toolchain_version,
                                    store.run(one.after.run_id).toolchain_version};
    if (change.before.empty() || change.after.empty() || change.before == change.after) continue;
    if (std::ranges::count(changes, change) == 0) changes.push_back(change);
  }
  return changes;
}

}  // namespace dexlab::analysis
