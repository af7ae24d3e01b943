// Finds where a series moved to a new level. docs/regressions.md describes the method. Pure, and
// about linear in the series' length.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "lab/analysis/statistics.h"

namespace dexlab::analysis {

/// The smallest relative change that is reported by default.
inline constexpr double kDefaultFloor = 0.001;

enum class SeriesKind : uint8_t {
  kUnknown,  ///< Judged from the values.
  kExact,    ///< The same input always gives the same value, as with sizes.
  kNoisy,
};

struct StepOptions {
  SeriesKind kind = SeriesKind::kUnknown;
  double floor = kDefaultFloor;
};

/// All positions are those of points that have a value.
struct Step {
  size_t index = 0;     ///< The first point at the new level.
  size_t previous = 0;  ///< The last point at the old level.
  size_t earliest = 0;  ///< With `latest`, the range that holds `index` with 95% probability.
  size_t latest = 0;
  Ratio ratio;            ///< Of the new level to the old.
  bool confirmed = true;  ///< False while too few points show a level to rule out a bad run.
};

/// `values` are oldest first; NaN is a gap.
std::vector<Step> find_steps(std::span<const double> values, const StepOptions& options = {});

/// The same, for points that each summarise several samples. Their errors steady the estimate of
/// the noise in a short series, and let a few points at an end show an unconfirmed step.
std::vector<Step> find_steps(std::span<const Estimate> points, const StepOptions& options = {});

/// Whether `values` repeat exactly and seldom return to an earlier value, as sizes do and a coarse
/// timer's readings do not.
bool looks_exact(std::span<const double> values);

}  // namespace dexlab::analysis
