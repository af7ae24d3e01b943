#include "lab/analysis/comparison.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "lab/analysis/exactness.h"

namespace dexlab::analysis {
namespace {

using history::Point;
using history::Series;

Estimate exact_estimate(Samples samples) {
  return is_constant(samples) ? Estimate::exact(samples.front()) : trimmed_mean(samples);
}

/// The relative deviation between runs to expect before there is a history: that between the
/// iterations of one run, within the bounds of what machines commonly do.
double expected_noise(Samples before, Samples after) {
  constexpr double kLeast = 0.01;
  constexpr double kWithoutSamples = 0.05;
  if (before.size() < 2 && after.size() < 2) return kWithoutSamples;
  double noise = kLeast;
  for (const Samples samples : {before, after}) {
    const Estimate estimate = trimmed_mean(samples);
    if (estimate.value == 0) continue;
    const double deviation = estimate.error * std::sqrt(static_cast<double>(samples.size()));
    noise = std::max(noise, deviation / std::abs(estimate.value));
  }
  return noise;
}

/// From the differences between successive runs, those across a step aside.
RunNoise run_noise(std::span<const Estimate> runs, std::span<const Step> steps, double expected) {
  constexpr double kExpectedWeight = 5;  // In differences.
  std::vector<double> differences;
  for (size_t i = 1; i < runs.size(); ++i) {
    const double size = (std::abs(runs[i].value) + std::abs(runs[i - 1].value)) / 2;
    if (std::ranges::find(steps, i, &Step::index) != steps.end()) continue;
    const double difference = std::abs(runs[i].value - runs[i - 1].value);
    differences.push_back(size == 0 ? 0 : difference / size / std::numbers::sqrt2);
  }
  // Bad runs are part of the noise, so their effect is bounded instead of trimmed away.
  const double bound = 6 * std::max(expected, differences.empty() ? 0 : median(differences));
  double squares = kExpectedWeight * expected * expected;
  for (const double difference : differences) squares += std::pow(std::min(difference, bound), 2);
  const auto count = static_cast<double>(differences.size());
  // Successive differences overlap, and are worth two thirds of independent ones.
  return {std::sqrt(squares / (kExpectedWeight + count)), kExpectedWeight + count * 2 / 3};
}

Comparison alone(const Series& series, Point point) {
  const Ratio ratio{.after = trimmed_mean(point.samples).value};
  return {.series = series, .after = std::move(point), .ratio = ratio};
}

}  // namespace

bool Comparison::is_vague() const {
  constexpr double kWidest = 1.1;
  if (!before || exact) return false;
  return !ratio.interval || ratio.interval->high > kWidest || ratio.interval->low < 1 / kWidest;
}

Comparison compare_points(const Series& series, std::span<const Point> earlier, Point after,
                          size_t pooled) {
  Comparison comparison = alone(series, std::move(after));
  if (earlier.empty()) return comparison;
  const Samples old_samples = earlier.back().samples;
  const Samples new_samples = comparison.after.samples;
  comparison.before = earlier.back();
  comparison.exact = is_exact(series, earlier, comparison.after);
  if (comparison.exact) {
    comparison.ratio = ratio_of(exact_estimate(old_samples), exact_estimate(new_samples));
    return comparison;
  }

  std::vector<Estimate> runs;
  for (const Point& point : earlier) runs.push_back(trimmed_mean(point.samples));
  const std::vector<Step> steps = find_steps(runs, {.kind = SeriesKind::kNoisy});
  const RunNoise noise = run_noise(runs, steps, expected_noise(old_samples, new_samples));

  Estimate before = noise.widen(runs.back());
  const size_t count = std::min(pooled, runs.size() - (steps.empty() ? 0 : steps.back().index));
  std::vector<double> level;
  for (const Estimate& run : std::span(runs).last(count)) level.push_back(run.value);
  if (const double value = trimmed_mean(level).value;
      count > 2 && std::abs(before.value - value) <= 3 * before.error) {
    before = {value, noise.deviation * std::abs(value) / std::sqrt(static_cast<double>(count)),
              noise.freedom};
    comparison.runs_before = count;
  }
  comparison.ratio = noise.ratio(before, noise.widen(trimmed_mean(new_samples)));
  comparison.noise = noise;
  return comparison;
}

std::vector<Comparison> compare_revisions(const history::Store& store, const Revision& before,
                                          const Revision& after, const Selection& selection) {
  RevisionReader old_side(store, before);
  const RevisionReader new_side(store, after);
  std::vector<Comparison> comparisons;
  for (const Series& series : store.series()) {
    std::optional<Point> point = selection.includes(series) ? new_side.point(series) : std::nullopt;
    if (!point) continue;
    std::vector<Point> earlier;
    if (std::optional<Point> old_point = old_side.baseline_point(series, point->result_id)) {
      if (kind_of(series) != SeriesKind::kExact) earlier = old_side.baselines(series);
      earlier.push_back(std::move(*old_point));
    }
    comparisons.push_back(compare_points(series, earlier, std::move(*point)));
  }
  return comparisons;
}

std::vector<Comparison> compare_with_baselines(const history::Store& store,
                                               const Revision& revision, const Selection& selection,
                                               size_t most_pooled) {
  RevisionReader reader(store, revision);
  std::vector<Comparison> comparisons;
  for (const Series& series : store.series()) {
    std::optional<Point> point = selection.includes(series) ? reader.point(series) : std::nullopt;
    if (!point) continue;
    const std::vector<Point> earlier = reader.baselines(series);
    size_t pooled = 0;
    // An accepted change begins a new level, however small it is.
    while (pooled < std::min(most_pooled, earlier.size())) {
      const Point& next = earlier[earlier.size() - ++pooled];
      if (find_acceptance(reader.acceptances(), next.commit, series) != nullptr) break;
    }
    comparisons.push_back(compare_points(series, earlier, std::move(*point), pooled));
  }
  return comparisons;
}

}  // namespace dexlab::analysis
