#include "lab/analysis/steps/steps.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "lab/analysis/steps/level_fit.h"

namespace dexlab::analysis {
namespace {

using Points = std::span<const Estimate>;

/// Below this many points a series says little about its own noise.
constexpr size_t kShortSeries = 12;

std::vector<double> values_of(Points points) {
  std::vector<double> values;
  values.reserve(points.size());
  for (const Estimate& point : points) values.push_back(point.value);
  return values;
}

bool has_errors(Points points) {
  const auto known = std::ranges::count_if(points, [](auto& point) { return point.freedom > 0; });
  return 2 * static_cast<size_t>(known) > points.size();
}

std::vector<Step> exact_steps(Points points, double floor) {
  const auto certain = [](const Estimate& point) {
    return point.freedom > 0 ? point : Estimate::exact(point.value);
  };
  std::vector<Step> steps;
  for (size_t i = 1; i < points.size(); ++i) {
    if (points[i].value == points[i - 1].value) continue;
    const Ratio ratio = ratio_of(certain(points[i - 1]), certain(points[i]));
    if (ratio.significant() && ratio.reaches(floor)) steps.push_back({i, i - 1, i, i, ratio});
  }
  return steps;
}

/// The deviation of the noise, from the differences of neighbours, of which a step spoils only one.
/// `errors` are the points' own, where known. Zero for a constant series.
double noise_deviation(Samples values, Samples errors) {
  constexpr double kMedianDifference = 0.954;  // Of two standard normal values.
  std::vector<double> differences;
  for (size_t i = 1; i < values.size(); ++i) {
    differences.push_back(std::abs(values[i] - values[i - 1]));
  }
  const double own_error = errors.empty() ? 0 : median(errors);
  if (own_error > 0) differences.push_back(2 * own_error);
  std::ranges::sort(differences);
  const double usual = differences[(differences.size() - 1) / 2] / kMedianDifference;
  if (usual > 0 || own_error > 0) return std::max(usual, own_error);

  // Most neighbours are equal: either there is no noise, or it is under the meter's resolution.
  std::erase(differences, 0.0);
  if (differences.empty()) return 0;
  return looks_exact(values) ? differences.front() / 10 : median(differences) / 2.5;
}

/// Noise grows with the level, so positive series are measured on a logarithmic scale.
std::vector<Ticks> to_ticks(Points points) {
  const bool positive = std::ranges::all_of(points, [](auto& point) { return point.value > 0; });
  std::vector<double> values;
  std::vector<double> errors;
  for (const Estimate& point : points) {
    values.push_back(positive ? std::log(point.value) : point.value);
    if (point.freedom > 0) errors.push_back(positive ? point.error / point.value : point.error);
  }
  const double center = median(values);
  const double deviation = noise_deviation(values, errors);
  std::vector<Ticks> ticks;
  ticks.reserve(values.size());
  for (const double value : values) {
    constexpr double kLimit = 1e9;  // The difference of any two fits a Ticks.
    const double scaled = (value - center) / deviation * kTicksPerDeviation;
    ticks.push_back(std::isnan(scaled)
                        ? 0
                        : static_cast<Ticks>(std::round(std::clamp(scaled, -kLimit, kLimit))));
  }
  return ticks;
}

/// The level of some points, with the error that their scatter or their own errors imply.
Estimate level_of(Points points) {
  if (points.size() == 1) return points.front();
  const Estimate level = trimmed_mean(values_of(points));
  if (points.size() > 4 || !has_errors(points)) return level;
  Estimate pooled{.value = level.value};
  for (const Estimate& point : points) {
    pooled.error = std::hypot(pooled.error, point.error / static_cast<double>(points.size()));
    pooled.freedom += point.freedom;
  }
  pooled.error = std::max(pooled.error, level.error);
  return pooled;
}

Ratio ratio_between(Points points, const Segment& left, const Segment& right) {
  return ratio_of(level_of(points.subspan(left.begin, left.end - left.begin)),
                  level_of(points.subspan(right.begin, right.end - right.begin)));
}

/// Joins neighbours, the most alike first, until every step stands out from the scatter beside it.
/// The fit assumes one amount of noise, and would otherwise chop up a noisier stretch.
void join_doubtful(Points points, double floor, std::vector<Segment>& segments) {
  constexpr double kLevel = 0.01;
  const auto doubt = [&](size_t right) {
    const Ratio ratio = ratio_between(points, segments[right - 1], segments[right]);
    return ratio.reaches(floor) ? ratio.p_value : 1;
  };
  std::vector<double> doubts(segments.size());
  for (size_t i = 1; i < segments.size(); ++i) doubts[i] = doubt(i);
  while (std::ranges::max(doubts) > kLevel) {
    const auto worst = std::ranges::max_element(doubts) - doubts.begin();
    segments[worst - 1].end = segments[worst].end;
    segments.erase(segments.begin() + worst);
    doubts.erase(doubts.begin() + worst);
    for (const auto changed : {worst - 1, worst}) {
      if (changed > 0 && changed < std::ssize(segments)) doubts[changed] = doubt(changed);
    }
  }
}

/// How many of the last few `ticks` lie to one side of the others, well beyond any of them. Too
/// few to prove a level, they are still what a user who just made a change is looking for.
size_t departing_tail(std::span<const Ticks> ticks) {
  constexpr size_t kLongestTail = 4;
  constexpr double kLeastDistance = 6 * kTicksPerDeviation;
  for (size_t count = std::min(kLongestTail, ticks.size() / 2); count > 0; --count) {
    const auto [low, high] = std::ranges::minmax(ticks.first(ticks.size() - count));
    const auto [tail_low, tail_high] = std::ranges::minmax(ticks.last(count));
    const double gap = std::max(tail_low - high, low - tail_high);
    if (gap > std::max(kLeastDistance, (high - low) / 2.0)) return count;
  }
  return 0;
}

Segment split_off_after(Segment& segment, size_t at) {
  const Segment rest{.begin = at, .end = segment.end, .earliest = at, .latest = at};
  segment.end = at;
  return rest;
}

std::vector<Step> noisy_steps(Points points, double floor) {
  const std::vector<Ticks> ticks = to_ticks(points);
  std::vector<Segment> segments = fit_levels(ticks);
  join_doubtful(points, floor, segments);

  std::set<size_t> unconfirmed;
  if (has_errors(points)) {
    if (const size_t tail = departing_tail(std::span(ticks).subspan(segments.back().begin))) {
      segments.push_back(split_off_after(segments.back(), points.size() - tail));
      unconfirmed.insert(segments.back().begin);
    }
    const std::vector<Ticks> first_reversed(
        ticks.rend() - static_cast<std::ptrdiff_t>(segments.front().end), ticks.rend());
    if (const size_t head = points.size() < kShortSeries ? departing_tail(first_reversed) : 0) {
      segments.insert(segments.begin() + 1, split_off_after(segments.front(), head));
      unconfirmed.insert(head);
    }
  }

  std::vector<Step> steps;
  for (size_t i = 1; i < segments.size(); ++i) {
    const Segment& right = segments[i];
    const Ratio ratio = ratio_between(points, segments[i - 1], right);
    if (!ratio.significant() || !ratio.reaches(floor)) continue;
    const bool confirmed = !unconfirmed.contains(right.begin) && right.end - right.begin > 1 &&
                           segments[i - 1].end - segments[i - 1].begin > 1;
    steps.push_back({right.begin, right.begin - 1, right.earliest, right.latest, ratio, confirmed});
  }
  return steps;
}

}  // namespace

bool looks_exact(std::span<const double> values) {
  std::set<double> seen;
  size_t repeats = 0;
  size_t returns = 0;
  for (size_t i = 0; i < values.size(); ++i) {
    if (i > 0 && values[i] == values[i - 1]) {
      ++repeats;
    } else if (!seen.insert(values[i]).second) {
      ++returns;
    }
  }
  // A reverted commit or two is no flicker.
  const bool flickers = returns > 2 && 2 * returns >= seen.size();
  return repeats > 0 && 4 * repeats >= values.size() && !flickers;
}

std::vector<Step> find_steps(std::span<const Estimate> points, const StepOptions& options) {
  std::vector<Estimate> present;
  std::vector<size_t> positions;
  for (size_t i = 0; i < points.size(); ++i) {
    if (!std::isfinite(points[i].value)) continue;
    present.push_back(points[i]);
    positions.push_back(i);
  }
  if (present.size() < 2) return {};

  const bool exact = options.kind == SeriesKind::kExact ||
                     (options.kind == SeriesKind::kUnknown && looks_exact(values_of(present)));
  std::vector<Step> steps =
      exact ? exact_steps(present, options.floor) : noisy_steps(present, options.floor);
  for (Step& step : steps) {
    for (size_t* index : {&step.index, &step.previous, &step.earliest, &step.latest}) {
      *index = positions[*index];
    }
  }
  return steps;
}

std::vector<Step> find_steps(std::span<const double> values, const StepOptions& options) {
  std::vector<Estimate> points;
  points.reserve(values.size());
  for (const double value : values) points.push_back({.value = value});
  return find_steps(points, options);
}

}  // namespace dexlab::analysis
