#include "lab/analysis/steps/changes.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <unordered_set>

#include "lab/analysis/sizes.h"
#include "lab/analysis/steps/step_judge.h"
#include "lab/history/metrics.h"

namespace dexlab::analysis {
namespace {

using history::Commit;
using history::Point;

/// A series with one value for each measured commit.
class Values {
 public:
  explicit Values(std::span<const Point> points) {
    std::vector<double> samples;
    for (size_t i = 0; i < points.size(); ++i) {
      const Point& point = points[i];
      if (point.can_be_baseline) {
        samples.insert(samples.end(), point.samples.begin(), point.samples.end());
      }
      if (samples.empty() || (i + 1 < points.size() && points[i + 1].position == point.position)) {
        continue;
      }
      positions_.push_back(point.position);
      estimates_.push_back(trimmed_mean(samples));
      samples.clear();
    }
  }

  size_t size() const { return positions_.size(); }
  int64_t position(size_t index) const { return positions_[index]; }
  const Estimate& estimate(size_t index) const { return estimates_[index]; }
  bool has(int64_t position) const { return std::ranges::binary_search(positions_, position); }
  size_t index_of(int64_t position) const {
    return static_cast<size_t>(std::ranges::lower_bound(positions_, position) - positions_.begin());
  }

  /// The nearest measured ancestor or, where ancestry is unknown, the value before. `index` > 0.
  size_t predecessor(size_t index, const Ancestry& ancestry) const {
    const Commit* ancestor =
        ancestry.nearest_ancestor(positions_[index], [&](int64_t at) { return has(at); });
    return ancestor != nullptr ? index_of(ancestor->position) : index - 1;
  }

 private:
  std::vector<int64_t> positions_;
  std::vector<Estimate> estimates_;
};

/// One line of descent through the values. In order of position, the commits of merged branches
/// alternate, and a change in one branch would seem to come and go.
std::vector<size_t> line_of_descent(const Values& values, const Ancestry& ancestry) {
  std::vector<size_t> line{values.size() - 1};
  while (line.back() > 0) line.push_back(values.predecessor(line.back(), ancestry));
  std::ranges::reverse(line);
  return line;
}

/// A step at a merge may have been measured on the merged branch. Returns the first value of the
/// range from which every later one is at the new level.
size_t first_at_new_level(const Values& values, std::span<const Commit* const> range,
                          const Ratio& ratio) {
  size_t first = values.index_of(range.back()->position);
  for (size_t i = range.size() - 1; i-- > 0;) {
    if (!values.has(range[i]->position)) continue;
    const size_t index = values.index_of(range[i]->position);
    const double value = values.estimate(index).value;
    if (index == 0 || std::abs(value - ratio.after) >= std::abs(value - ratio.before)) break;
    first = index;
  }
  return first;
}

/// Fills in where a step of the line happened.
void trace(const Step& step, std::span<const size_t> line, const Values& values,
           const Ancestry& ancestry, Change& change) {
  const auto range = [&](size_t old_index, size_t new_index) {
    return ancestry.range(values.position(old_index), values.position(new_index));
  };
  size_t previous = line[step.previous];
  change.index = line[step.index];
  std::vector<const Commit*> suspects = range(line[step.earliest - 1], line[step.latest]);
  if (step.earliest == step.latest) {
    if (const size_t first = first_at_new_level(values, suspects, step.ratio);
        first != change.index) {
      change.index = first;
      previous = values.predecessor(first, ancestry);
      suspects = range(previous, first);
    }
  }
  change.commit = *ancestry.find(values.position(change.index));
  change.previous = *ancestry.find(values.position(previous));
  for (const Commit* suspect : suspects) change.suspects.push_back(suspect->hash);
}

bool is_noisy(const history::Series& series, std::span<const Change> changes) {
  const SeriesKind kind = kind_of(series);
  return kind == SeriesKind::kNoisy ||
         (kind == SeriesKind::kUnknown && std::ranges::none_of(changes, &Change::exact));
}

}  // namespace

ChangeFinder::ChangeFinder(const history::Store& store, double floor)
    : store_(store), floor_(floor), acceptances_(store.acceptances()) {}

void ChangeFinder::load_commits(int64_t first_position, int64_t last_position) {
  if (first_position >= first_loaded_ && last_position <= last_loaded_) return;
  first_loaded_ = std::min(first_loaded_, first_position);
  last_loaded_ = std::max(last_loaded_, last_position);
  ancestry_ = Ancestry(store_.commits(first_loaded_, last_loaded_));
}

std::vector<Change> ChangeFinder::find(const history::Series& series,
                                       std::span<const Point> points) {
  return search(series, points, nullptr);
}

std::vector<Question> ChangeFinder::questions(const history::Series& series,
                                              std::span<const Point> points) {
  std::vector<Question> open;
  search(series, points, &open);
  return open;
}

std::vector<Change> ChangeFinder::search(const history::Series& series,
                                         std::span<const Point> points,
                                         std::vector<Question>* questions) {
  const Values values(is_size(series) ? standing_points(series, {points.begin(), points.end()})
                                      : points);
  if (values.size() < 2) return {};
  load_commits(values.position(0), values.position(values.size() - 1));
  const std::vector<size_t> line = line_of_descent(values, ancestry_);
  std::vector<Estimate> estimates;
  for (const size_t index : line) {
    // Another process may have added ancestors, and so moved the commits, since `points` were read.
    if (ancestry_.find(values.position(index)) == nullptr) return {};
    estimates.push_back(values.estimate(index));
  }

  std::vector<Change> changes;
  const std::vector<Step> steps = find_steps(estimates, {kind_of(series), floor_});
  for (const Step& step : steps) {
    Change change{
        .series = series,
        .ratio = step.ratio,
        .direction = direction_of(step.ratio, series.better),
        .exact = step.ratio.interval && step.ratio.interval->low == step.ratio.interval->high,
        .confirmed = step.confirmed};
    trace(step, line, values, ancestry_, change);
    changes.push_back(std::move(change));
  }
  if (is_noisy(series, changes)) {
    std::vector<int64_t> positions;
    for (const size_t index : line) positions.push_back(values.position(index));
    const StepJudge judge(store_, series, points, ancestry_, positions, steps, changes);
    if (questions != nullptr) *questions = judge.questions();
    changes = judge.verdicts();
    std::erase_if(changes, [&](const Change& change) { return !change.ratio.reaches(floor_); });
  }
  if (changes.empty()) return {};
  std::unordered_set<std::string_view> measured;
  for (const Point& point : points) {
    if (values.has(point.position)) measured.insert(point.commit);
  }
  for (Change& change : changes) {
    change.index = values.index_of(change.commit.position);
    for (const std::string& suspect : change.suspects) {
      change.unmeasured += measured.contains(suspect) ? 0 : 1;
      if (const auto* acceptance = find_acceptance(acceptances_, suspect, series)) {
        change.accepted = acceptance->note;
      }
    }
  }
  return changes;
}

std::vector<Change> find_changes(const history::Store& store, const Selection& selection,
                                 size_t latest_commits, double floor) {
  ChangeFinder finder(store, floor);
  std::vector<Change> changes;
  for (const std::vector<history::Series>& group : group_sizes(store.series(), selection)) {
    const std::vector<Point> points =
        points_of(store, group, {.latest_commits = latest_commits, .baselines_only = true});
    for (Change& change : finder.find(group[0], points)) {
      change.series = series_measured_at(store, group, change.commit.position);
      changes.push_back(std::move(change));
    }
  }
  std::ranges::stable_sort(changes, {},
                           [](const Change& change) { return change.commit.position; });
  return changes;
}

bool can_have_changes(const history::Store& store, const history::Series& series) {
  const auto has_two = [&](const std::vector<history::Series>& group) {
    const auto points = points_of(store, group, {.latest_commits = 2, .baselines_only = true});
    return !points.empty() && points.front().commit != points.back().commit;
  };
  return has_two({series}) || (is_size(series) && has_two(on_all_machines(store.series(), series)));
}

const Change* next_to_bisect(std::span<const Change> changes) {
  // At one commit, a size is the quickest to follow, and wall time the most telling.
  const auto urgency = [](const Change& change) {
    return std::tuple(change.direction == Direction::kRegression, change.commit.position,
                      change.exact, change.series.metric == history::metric::kWallTime);
  };
  const Change* next = nullptr;
  for (const Change& change : changes) {
    if (change.suspects.size() < 2 || change.accepted ||
        change.attribution.cause == Cause::kMachine)
      continue;
    if (next == nullptr || urgency(change) > urgency(*next)) next = &change;
  }
  return next;
}

}  // namespace dexlab::analysis
