#include "lab/analysis/revision.h"

#include <algorithm>
#include <tuple>

#include "lab/analysis/baseline_window.h"
#include "lab/analysis/sizes.h"

namespace dexlab::analysis {

using history::Commit;
using history::Point;
using history::Run;
using history::Series;

Revision revision_at(const history::Store& store, const Commit& commit) {
  const std::vector<Run> runs = store.runs_at(commit.hash);
  if (runs.empty() || !std::ranges::all_of(runs, &Run::dirty)) return {commit};
  return {commit, true, runs.back().patch};
}

RevisionReader::RevisionReader(const history::Store& store, Revision revision)
    : store_(store),
      revision_(std::move(revision)),
      runs_(store.runs_at(revision_.commit.hash)),
      acceptances_(store.acceptances()),
      ancestors_known_from_(revision_.commit.position) {
  std::erase_if(runs_, [&](const Run& run) {
    return run.dirty != revision_.dirty ||
           (!revision_.patch.empty() && run.patch != revision_.patch);
  });
  std::ranges::sort(runs_, {}, [](const Run& run) { return std::tuple(run.time, run.id); });
  if (revision_.dirty) ancestors_.insert(revision_.commit.position);
}

std::optional<Point> RevisionReader::point(const Series& series, int64_t except_result) const {
  const int64_t position = revision_.commit.position;
  std::vector<Point> points = store_.points(series.id, {position, position});
  for (size_t i = runs_.size(); i-- > 0;) {
    const auto found = std::ranges::find(points, runs_[i].id, &Point::run_id);
    if (found != points.end() && found->result_id != except_result && !found->samples.empty()) {
      return std::move(*found);
    }
  }
  return std::nullopt;
}

std::vector<Series> RevisionReader::group_of(const Series& series) const {
  if (!is_size(series)) return {series};
  if (!all_series_) all_series_ = store_.series();
  return on_all_machines(*all_series_, series);
}

std::vector<Point> RevisionReader::points_anywhere(const Series& series) const {
  const int64_t position = revision_.commit.position;
  std::vector<Point> points = points_of(store_, group_of(series), {position, position});
  std::erase_if(points, [&](const Point& point) {
    return std::ranges::count(runs_, point.run_id, &Run::id) == 0;
  });
  return points;
}

std::vector<Point> RevisionReader::rivals_of(const Series& series, const Point& baseline) const {
  return points_of(store_, group_of(series),
                   {.first_position = baseline.position,
                    .last_position = baseline.position,
                    .baselines_only = true});
}

std::optional<Point> RevisionReader::baseline_point(const Series& series,
                                                    int64_t except_result) const {
  if (!is_size(series) || revision_.dirty) return point(series, except_result);
  std::vector<Point> points = points_anywhere(series);
  std::erase_if(points, [&](const Point& point) { return point.result_id == except_result; });
  points = standing_points(series, std::move(points));
  return points.empty() ? std::nullopt : std::optional(std::move(points[0]));
}

bool RevisionReader::descends_from(int64_t position) {
  if (position < ancestors_known_from_) {
    // Each walk starts at the top, so it goes at least twice as far as the last.
    const size_t enough = 2 * ancestors_.size() + 64;
    int64_t reached = INT64_MIN;
    store_.visit_ancestors(revision_.commit.hash, [&](const Commit& ancestor) {
      ancestors_.insert(ancestor.position);
      if (ancestor.position > position || ancestors_.size() < enough) return true;
      reached = ancestor.position;
      return false;
    });
    ancestors_known_from_ = reached;
  }
  return ancestors_.contains(position);
}

std::optional<Point> RevisionReader::accepted_baseline(const Series& series, int64_t above) {
  std::optional<Point> nearest;
  for (const history::Acceptance& acceptance : acceptances_) {
    if (find_acceptance({&acceptance, 1}, acceptance.commit, series) == nullptr) continue;
    const std::optional<Commit> commit = store_.find_commit(acceptance.commit);
    if (!commit || commit->position <= above || !descends_from(commit->position)) continue;
    if (auto point = RevisionReader(store_, {*commit}).baseline_point(series)) {
      above = commit->position;
      nearest = std::move(point);
    }
  }
  return nearest;
}

std::vector<Point> RevisionReader::baselines(const Series& series) {
  const std::vector<Series> group = group_of(series);
  std::vector<Point> points;
  // The main line may have moved far ahead of a branch, so look further back until there is enough.
  for (size_t window = 2 * kBaselinePoints;; window *= 8) {
    points = points_of(store_, group,
                       {.last_position = revision_.commit.position,
                        .latest_commits = window,
                        .baselines_only = true});
    const bool exhausted = points.size() < window;
    points = standing_points(series, std::move(points));
    std::erase_if(points, [&](const Point& point) {
      return point.samples.empty() || !descends_from(point.position);
    });
    if (exhausted || points.size() >= kBaselinePoints) break;
  }
  if (points.size() > kBaselinePoints) points.erase(points.begin(), points.end() - kBaselinePoints);
  if (auto accepted = accepted_baseline(series, points.empty() ? -1 : points.back().position)) {
    points.push_back(std::move(*accepted));
  }
  return points;
}

}  // namespace dexlab::analysis
