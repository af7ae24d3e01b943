#include "lab/analysis/breakages.h"

namespace dexlab::analysis {

std::vector<Breakage> find_breakages(const history::Store& store, const Revision& revision,
                                     const Selection& selection) {
  RevisionReader reader(store, revision);
  const std::vector<history::Series> all = store.series();
  std::vector<Breakage> breakages;
  // With nothing to compare, the gate reports only the failures.
  for (const Failure& failure : judge(store, revision, {}, selection, Policy()).failures) {
    std::optional<history::Point> last;
    for (const history::Series& series : all) {
      if ((series.benchmark != failure.benchmark && series.parent != failure.benchmark) ||
          series.toolchain != failure.toolchain) {
        continue;
      }
      const std::vector<history::Point> points = reader.baselines(series);
      if (points.empty() || (last && points.back().position <= last->position)) continue;
      last = points.back();
    }
    breakages.push_back({failure, last ? store.find_commit(last->commit) : std::nullopt});
  }
  return breakages;
}

}  // namespace dexlab::analysis
