// How surprising each distance from a level is, in one series.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

namespace dexlab::analysis {

/// A value as a whole number of ticks, so that the cost of a residual is one table look-up.
using Ticks = int32_t;
inline constexpr Ticks kTicksPerDeviation = 8;

class NoiseModel {
 public:
  /// What is assumed of any benchmark: Student's t, over a floor that bounds an outlier's cost.
  /// The floor is a density, per deviation.
  explicit NoiseModel(double outlier_floor);

  /// This model, blended with a kernel estimate from a series' own residuals. Skew, outliers and
  /// second modes that recur in the series become cheap, and so stop looking like steps.
  NoiseModel adapted_to(std::span<const Ticks> residuals) const;

  /// The negative logarithm of the density.
  float cost(Ticks residual) const {
    return costs_[std::clamp(residual, -kReach, kReach) + kReach];
  }

 private:
  /// All residuals beyond this are alike.
  static constexpr Ticks kReach = 16 * kTicksPerDeviation;

  std::array<float, 2 * kReach + 1> costs_{};
};

/// How many successive residuals are worth one independent one: (1 + r) / (1 - r), where r is
/// their correlation.
double redundancy(std::span<const Ticks> residuals);

}  // namespace dexlab::analysis
