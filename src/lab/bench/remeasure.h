// The gate's second opinion: a revision and its baselines, measured side by side.
#pragma once

#include <chrono>

#include "lab/analysis/gate/gate.h"
#include "lab/bench/lab.h"
#include "support/function_ref.h"

namespace dexlab::bench {

struct RemeasureOptions {
  analysis::Policy policy;
  size_t series_count = 0;  ///< Of all that the gate judges.
  int most_rounds = 0;
  /// After this long, a benchmark gets no more rounds than the least.
  std::optional<std::chrono::seconds> patience;
};

/// The lab that builds and runs a revision.
using LabAt = FunctionRef<Lab(const analysis::Revision&)>;

/// Replaces the stored numbers in `comparisons`, which are of `revision`, with fresh ones. Series
/// that are exact or have no baseline are left as they are, and so are those that the suite lacks.
/// Returns the benchmarks that could not be built or run on either side; theirs stay too.
std::vector<analysis::Failure> remeasure(LabAt lab_at, const analysis::Revision& revision,
                                         std::span<analysis::Comparison> comparisons,
                                         const RemeasureOptions& options, const Listener& listener);

}  // namespace dexlab::bench
