#include "lab/analysis/steps/noise_model.h"

#include <cmath>
#include <numbers>
#include <vector>

#include "lab/analysis/statistics.h"

namespace dexlab::analysis {
namespace {

double deviations(Ticks ticks) { return static_cast<double>(ticks) / kTicksPerDeviation; }

/// With four degrees of freedom.
double students_density(double distance) {
  return 0.375 * std::pow(1 + distance * distance / 4, -2.5);
}

}  // namespace

NoiseModel::NoiseModel(double outlier_floor) {
  for (Ticks residual = -kReach; residual <= kReach; ++residual) {
    const double density = students_density(deviations(residual)) + outlier_floor;
    costs_[residual + kReach] = static_cast<float>(-std::log(density));
  }
}

NoiseModel NoiseModel::adapted_to(std::span<const Ticks> residuals) const {
  constexpr double kPriorWeight = 20;  // In points.
  std::array<int, 2 * kReach + 1> counts{};
  double far = 0;
  for (const Ticks residual : residuals) {
    if (std::abs(residual) < kReach) {
      ++counts[residual + kReach];
    } else {
      ++far;
    }
  }

  std::array<double, 2 * kReach + 1> density{};
  for (Ticks center = -kReach; center <= kReach; ++center) {
    const int count = counts[center + kReach];
    if (count == 0) continue;
    // Points are sparse far from the level, so kernels widen there.
    const double width = 0.25 + 0.1 * std::abs(deviations(center));
    const double height = count / (width * std::sqrt(2 * std::numbers::pi));
    const auto extent = static_cast<Ticks>(4 * width * kTicksPerDeviation);
    const Ticks last = std::min(kReach, center + extent);
    for (Ticks at = std::max(-kReach, center - extent); at <= last; ++at) {
      const double distance = deviations(at - center) / width;
      density[at + kReach] += height * std::exp(-distance * distance / 2);
    }
  }

  NoiseModel model = *this;
  const double weight = static_cast<double>(residuals.size()) + kPriorWeight;
  for (size_t i = 0; i < density.size(); ++i) {
    const double blend =
        density[i] + far / deviations(kReach) + kPriorWeight * std::exp(-costs_[i]);
    model.costs_[i] = static_cast<float>(-std::log(blend / weight));
  }
  return model;
}

double redundancy(std::span<const Ticks> residuals) {
  constexpr double kHighestCorrelation = 0.8;
  std::vector<double> clipped;
  clipped.reserve(residuals.size());
  for (const Ticks residual : residuals) {
    clipped.push_back(std::clamp(deviations(residual), -2.0, 2.0));
  }
  const double center = mean(clipped);
  double variance = 0;
  double covariance = 0;
  for (size_t i = 0; i < clipped.size(); ++i) {
    variance += (clipped[i] - center) * (clipped[i] - center);
    if (i > 0) covariance += (clipped[i] - center) * (clipped[i - 1] - center);
  }
  if (variance == 0) return 1;
  const double correlation = std::clamp(covariance / variance, 0.0, kHighestCorrelation);
  return (1 + correlation) / (1 - correlation);
}

}  // namespace dexlab::analysis
