// Fits constant levels to a noisy series.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "lab/analysis/steps/noise_model.h"

namespace dexlab::analysis {

struct Segment {
  size_t begin = 0;
  size_t end = 0;
  Ticks level = 0;
  size_t earliest = 0;  ///< With `latest`, the range that holds `begin` with 95% probability.
  size_t latest = 0;
};

/// The segments, in order, that cover `values` at the least cost: that of the residuals under the
/// series' own noise, plus a penalty for each step. `values` is not empty.
std::vector<Segment> fit_levels(std::span<const Ticks> values);

}  // namespace dexlab::analysis
