#include "lab/analysis/run_noise.h"

#include <cmath>

namespace dexlab::analysis {

Estimate RunNoise::widen(const Estimate& run) const {
  const double error = deviation * std::abs(run.value);
  return error >= run.error ? Estimate{run.value, error, freedom} : run;
}

Ratio RunNoise::ratio(const Estimate& before, Estimate after) const {
  if (before.value <= 0 || after.value <= 0) return ratio_of(before, after);
  after.error = std::hypot(after.error, before.error / before.value * after.value);
  after.freedom = freedom;
  return ratio_of(Estimate::exact(before.value), after);
}

}  // namespace dexlab::analysis
