#include "lab/analysis/steps/level_fit.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace dexlab::analysis {
namespace {

/// The distinct values, thinned so that a long drifting series stays cheap.
std::vector<Ticks> candidate_levels(std::span<const Ticks> values) {
  constexpr size_t kMostLevels = 2048;
  std::vector<Ticks> distinct(values.begin(), values.end());
  std::ranges::sort(distinct);
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  std::vector<Ticks> levels;
  const size_t stride = 1 + distinct.size() / kMostLevels;
  for (size_t i = 0; i < distinct.size(); i += stride) levels.push_back(distinct[i]);
  return levels;
}

/// Viterbi's algorithm over the levels. It finds the exact optimum, for any noise model.
std::vector<Segment> partition(std::span<const Ticks> values, std::span<const Ticks> levels,
                               const NoiseModel& noise, double penalty) {
  // For each level: the best fit so far that ends on it, and where its last segment begins.
  std::vector<float> costs(levels.size());
  std::vector<size_t> begins(levels.size());
  std::vector<Segment> best_ending_at(values.size());
  float least = 0;
  for (size_t i = 0; i < values.size(); ++i) {
    const float least_before = least;
    least = std::numeric_limits<float>::infinity();
    size_t best = 0;
    for (size_t level = 0; level < levels.size(); ++level) {
      float cost = costs[level] - least_before;
      if (cost > penalty) {
        cost = static_cast<float>(penalty);
        begins[level] = i;
      }
      costs[level] = cost += noise.cost(values[i] - levels[level]);
      if (cost < least) {
        least = cost;
        best = level;
      }
    }
    best_ending_at[i] = {.begin = begins[best], .end = i + 1, .level = levels[best]};
  }

  std::vector<Segment> segments;
  for (size_t end = values.size(); end > 0; end = segments.back().begin) {
    segments.push_back(best_ending_at[end - 1]);
  }
  std::ranges::reverse(segments);
  return segments;
}

/// Moves a boundary to the median of its posterior distribution, which is nearer the truth on
/// average than the likeliest position.
void locate_boundary(std::span<const Ticks> values, const NoiseModel& noise, double redundancy,
                     Segment& left, Segment& right) {
  std::vector<double> weights;
  double evidence = 0;
  for (size_t i = left.begin; i + 1 < right.end; ++i) {
    evidence += noise.cost(values[i] - right.level) - noise.cost(values[i] - left.level);
    weights.push_back(evidence / redundancy);
  }
  const double highest = std::ranges::max(weights);
  for (double& weight : weights) weight = std::exp(weight - highest);
  std::partial_sum(weights.begin(), weights.end(), weights.begin());
  const auto quantile = [&](double share) {
    const auto at = std::ranges::lower_bound(weights, share * weights.back());
    return left.begin + 1 + static_cast<size_t>(at - weights.begin());
  };
  right.earliest = quantile(0.025);
  right.latest = quantile(0.975);
  left.end = right.begin = quantile(0.5);
}

}  // namespace

std::vector<Segment> fit_levels(std::span<const Ticks> values) {
  // Outliers come in bursts, so each must count for little in deciding whether there is a step.
  // Once there is one, a point that sits on its new level is unlikely to be there by accident.
  static const NoiseModel for_finding(0.01);
  static const NoiseModel for_locating(0.0003);
  // Schwarz's criterion asks ln n for a step; benchmarks wander more than its theory assumes.
  const double penalty = 2.5 * std::log(static_cast<double>(values.size()));
  const std::vector<Ticks> levels = candidate_levels(values);

  std::vector<Ticks> residuals;
  residuals.reserve(values.size());
  for (const Segment& segment : partition(values, levels, for_finding, penalty)) {
    for (size_t i = segment.begin; i < segment.end; ++i) {
      residuals.push_back(values[i] - segment.level);
    }
  }

  const double points_per_draw = redundancy(residuals);
  std::vector<Segment> segments =
      partition(values, levels, for_finding.adapted_to(residuals), penalty * points_per_draw);
  if (segments.size() == 1) return segments;

  const NoiseModel noise = for_locating.adapted_to(residuals);
  for (size_t i = 1; i < segments.size(); ++i) {
    locate_boundary(values, noise, points_per_draw, segments[i - 1], segments[i]);
  }
  return segments;
}

}  // namespace dexlab::analysis
