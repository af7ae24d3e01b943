// How much two runs of one program differ because the machine changed between them.
#pragma once

#include "lab/analysis/statistics.h"

namespace dexlab::analysis {

struct RunNoise {
  double deviation = 0;  ///< Of one run's value, relative to it.
  double freedom = 0;

  /// This noise includes the usual error of a run; an unusually unsteady run keeps its own.
  Estimate widen(const Estimate& run) const;

  /// The ratio of two estimates whose errors both come from this noise, so that their degrees of
  /// freedom must not add up.
  Ratio ratio(const Estimate& before, Estimate after) const;
};

}  // namespace dexlab::analysis
