#include "lab/analysis/exactness.h"

#include <algorithm>

#include "lab/analysis/metrics.h"
#include "lab/history/metrics.h"

namespace dexlab::analysis {

using history::Point;
using history::Series;

bool is_constant(Samples samples) {
  return std::ranges::adjacent_find(samples, std::not_equal_to()) == samples.end();
}

bool is_exact(const Series& series, std::span<const Point> earlier, const Point& latest) {
  if (const SeriesKind kind = kind_of(series); kind != SeriesKind::kUnknown)
    return kind == SeriesKind::kExact;
  std::vector<double> values;
  for (const Point& point : earlier) {
    if (!is_constant(point.samples)) return false;
    values.push_back(point.samples.front());
  }
  const bool repeated =
      latest.samples.size() > 1 && (earlier.empty() || earlier.back().samples.size() > 1);
  const bool few = values.size() < 3;
  return is_constant(latest.samples) &&
         (looks_exact(values) || (few && (repeated || series.unit == history::unit::kBytes)));
}

bool is_exact(const history::Store& store, const Series& series) {
  if (const SeriesKind kind = kind_of(series); kind != SeriesKind::kUnknown)
    return kind == SeriesKind::kExact;
  constexpr size_t kJudgedCommits = 20;
  const std::vector<Point> points = store.points(series.id, {.latest_commits = kJudgedCommits});
  return !points.empty() &&
         is_exact(series, std::span(points).first(points.size() - 1), points.back());
}

}  // namespace dexlab::analysis
