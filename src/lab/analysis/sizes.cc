#include "lab/analysis/sizes.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace dexlab::analysis {
namespace {

using history::Point;
using history::Series;

auto without_machine(const Series& series) {
  return std::tie(series.benchmark, series.toolchain, series.metric, series.unit);
}

/// Lower is better.
double cost_of(const Series& series, double value) {
  return series.better == history::Better::kLower ? value : -value;
}

/// The points of each commit.
std::vector<std::span<const Point>> by_commit(std::span<const Point> points) {
  std::vector<std::span<const Point>> commits;
  for (auto first = points.begin(); first != points.end();) {
    const auto end = std::ranges::upper_bound(points, first->position, {}, &Point::position);
    commits.emplace_back(first, end);
    first = end;
  }
  return commits;
}

}  // namespace

std::vector<Series> on_all_machines(std::span<const Series> all, const Series& series) {
  std::vector<Series> group = {series};
  if (!is_size(series)) return group;
  std::ranges::copy_if(all, std::back_inserter(group), [&](const Series& other) {
    return other.id != series.id && without_machine(other) == without_machine(series);
  });
  return group;
}

std::vector<std::vector<Series>> group_sizes(std::span<const Series> all,
                                             const Selection& selection) {
  std::vector<std::vector<Series>> groups;
  std::map<decltype(without_machine(all[0])), size_t> index_of;
  for (const Series& series : all) {
    if (!selection.includes(series)) continue;
    size_t index = groups.size();
    if (is_size(series)) index = index_of.try_emplace(without_machine(series), index).first->second;
    if (index == groups.size()) groups.emplace_back();
    groups[index].push_back(series);
  }
  return groups;
}

std::vector<Point> points_of(const history::Store& store, std::span<const Series> group,
                             const history::Window& window) {
  std::vector<Point> points;
  for (const Series& series : group) {
    std::ranges::move(store.points(series.id, window), std::back_inserter(points));
  }
  if (group.size() == 1) return points;
  std::ranges::sort(points, {}, [](auto& one) { return std::pair(one.position, one.result_id); });
  const std::vector<std::span<const Point>> commits = by_commit(points);
  if (commits.size() > window.latest_commits) {
    const int64_t last_dropped = commits[commits.size() - window.latest_commits - 1][0].position;
    std::erase_if(points, [&](const Point& point) { return point.position <= last_dropped; });
  }
  return points;
}

const Series& series_measured_at(const history::Store& store, std::span<const Series> group,
                                 int64_t position) {
  const history::Window window = {position, position, SIZE_MAX, true};
  const auto found = std::ranges::find_if(
      group, [&](const Series& series) { return !store.points(series.id, window).empty(); });
  return found == group.end() ? group[0] : *found;
}

std::vector<Point> standing_points(const Series& series, std::vector<Point> points) {
  if (!is_size(series)) return points;
  std::erase_if(points, [](const Point& point) { return point.samples.empty(); });
  std::vector<Point> standing;
  for (const std::span<const Point> runs : by_commit(points)) {
    standing.push_back(std::ranges::min(runs, {}, [&](const Point& point) {
      return std::tuple(!point.can_be_baseline, cost_of(series, trimmed_mean(point.samples).value),
                        -point.result_id);
    }));
  }
  return standing;
}

std::vector<Conflict> conflicts_among(const history::Store& store, const Series& series,
                                      std::span<const Point> points) {
  std::vector<Conflict> conflicts;
  if (!is_size(series)) return conflicts;
  for (const std::span<const Point> runs : by_commit(points)) {
    std::map<double, const Point*> by_cost;
    for (const Point& point : runs) {
      by_cost[cost_of(series, trimmed_mean(point.samples).value)] = &point;
    }
    if (by_cost.size() < 2) continue;
    Conflict& conflict = conflicts.emplace_back(Conflict{series, runs[0].commit});
    for (const auto& [cost, point] : by_cost) {
      conflict.sides.push_back(
          {trimmed_mean(point->samples).value, store.run(point->run_id).machine, point->run_id});
    }
  }
  return conflicts;
}

std::vector<Conflict> find_conflicts(const history::Store& store, const Selection& selection,
                                     size_t latest_commits) {
  std::vector<Conflict> conflicts;
  for (const std::vector<Series>& group : group_sizes(store.series(), selection)) {
    if (!is_size(group[0])) continue;
    const std::vector<Point> points =
        points_of(store, group, {.latest_commits = latest_commits, .baselines_only = true});
    std::ranges::move(conflicts_among(store, group[0], points), std::back_inserter(conflicts));
  }
  return conflicts;
}

}  // namespace dexlab::analysis
