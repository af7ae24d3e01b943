#pragma once

#include "lab/bench/workloads/workload.h"

namespace dexlab::bench {

/// Reads what a command wrote to $DEXLAB_REPORT: JSON (docs/benchmarks.md) or R8's timing text.
/// Its metrics and timing tree go into `observations[0]`; sub-benchmarks are appended.
void apply_command_report(std::string_view text, const Place& place,
                          std::vector<Observation>& observations);

}  // namespace dexlab::bench
