#include "lab/server/data/baselines.h"

#include <algorithm>

#include "lab/analysis/baseline_window.h"

namespace dexlab::server {

using history::Point;

Baselines::Baselines(const history::Store& store, const history::Run& run)
    : revision_{store.find_commit(run.commit).value(), run.dirty}, reader_(store, revision_) {}

const std::vector<Point>& Baselines::of(const history::Series& series) {
  auto found = by_series_.find(series.id);
  if (found == by_series_.end()) {
    found = by_series_.emplace(series.id, reader_.baselines(series)).first;
  }
  return found->second;
}

void Baselines::inherit(Baselines& earlier, const SlotResults& parent) {
  const bool follows = !revision_.dirty && parent.run.can_be_baseline() &&
                       revision_.commit.parents == std::vector{parent.run.commit};
  if (!follows) return;
  for (const auto& [names, entry] : parent.entries) {
    if (entry.subject == nullptr) continue;
    for (const Metric& metric : entry.subject->metrics) {
      const auto added = entry.points.find(metric.series().id);
      if (added == entry.points.end()) continue;
      auto known = earlier.by_series_.extract(metric.series().id);
      if (known.empty()) continue;
      std::vector<Point>& points = known.mapped();
      // An accepted run beside the main line counts only until the line has a later one.
      std::erase_if(points, [](const Point& point) { return !point.can_be_baseline; });
      std::ranges::move(analysis::standing_points(metric.series(), added->second),
                        std::back_inserter(points));
      if (points.size() > analysis::kBaselinePoints) {
        points.erase(points.begin(), points.end() - analysis::kBaselinePoints);
      }
      by_series_.insert(std::move(known));
    }
  }
}

}  // namespace dexlab::server
