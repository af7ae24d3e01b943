#include "analysis/comparison_causes.h"

#include <algorithm>

#include "analysis/changes.h"

namespace dexlab::analysis {
namespace {

using history::Point;

/// The main line from well before `before` to well after `after`.
std::vector<Point> points_around(const history::Store& store, int64_t series_id,
                                 const Point& before, const Point& after) {
  constexpr size_t kContext = 150;
  const std::vector<Point> older = store.points(
      series_id,
      {.last_position = before.position, .latest_commits = kContext, .baselines_only = true});
  std::vector<Point> points = store.points(
      series_id, {.first_position = older.empty() ? before.position : older.front().position,
                  .baselines_only = true});
  const size_t through_after =
      std::ranges::upper_bound(points, after.position, {}, &Point::position) - points.begin();
  points.resize(std::min(points.size(), through_after + kContext));
  return points;
}

Attribution cause_between(ChangeFinder& finder, const history::Store& store,
                          const Comparison& comparison, const Point& before) {
  const Point& after = comparison.after;
  std::vector<Change> changes =
      finder.find(comparison.series, points_around(store, comparison.series.id, before, after));
  std::erase_if(changes, [&](const Change& change) {
    return change.commit.position <= before.position || change.commit.position > after.position;
  });
  if (changes.size() == 1) return changes.front().attribution;
  const auto cause_of = [](const Change& change) { return change.attribution.cause; };
  if (changes.empty() || std::ranges::count(changes, Cause::kCommit, cause_of) > 0) return {};
  return std::ranges::max(changes, {}, cause_of).attribution;
}

}  // namespace

void attribute_causes(const history::Store& store, std::span<Comparison> comparisons) {
  ChangeFinder finder(store);
  for (Comparison& one : comparisons) {
    if (!one.before || one.exact || !one.before->can_be_baseline || !one.after.can_be_baseline) {
      continue;
    }
    const Point& before = *one.before;
    const std::vector<history::Confirmation> all = store.confirmations(one.series.id);
    const auto turns = std::ranges::find_if(all, [&](const history::Confirmation& some) {
      return some.before == before.commit && some.after == one.after.commit;
    });
    if (turns == all.end() && !one.ratio.significant()) continue;
    one.attribution = cause_between(finder, store, one, before);
    if (turns == all.end()) continue;
    one.ratio = paired_ratio_of(turns->before_samples, turns->after_samples);
    one.rounds = turns->after_samples.size();
  }
}

}  // namespace dexlab::analysis
