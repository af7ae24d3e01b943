#include "lab/bench/workloads/workload.h"

#include <algorithm>

#include "lab/history/metrics.h"

namespace dexlab::bench {

namespace metric = history::metric;
namespace unit = history::unit;

void Observation::set(Reading reading) {
  auto earlier = std::ranges::find(readings, reading.metric, &Reading::metric);
  (earlier == readings.end() ? readings.emplace_back() : *earlier) = std::move(reading);
}

void Observation::set(std::string_view metric, std::string_view unit, double value) {
  set({std::string(metric), std::string(unit), value});
}

void Observation::set_cost(const Cost& cost) {
  set(metric::kWallTime, unit::kNanoseconds, cost.wall_ns);
  set(metric::kCpuTime, unit::kNanoseconds, cost.cpu_ns);
  set(metric::kPeakMemory, unit::kBytes, cost.peak_bytes);
  if (cost.instructions > 0) set(metric::kInstructions, unit::kCount, cost.instructions);
}

void Observation::set_cost(const Compilation& compilation) {
  set_cost(compilation.cost);
  timing = compilation.timing;
  if (const std::optional<Collections>& collections = compilation.collections) {
    set(metric::kGcYoungCount, unit::kCount, collections->young_count);
    set(metric::kGcYoungTime, unit::kNanoseconds, collections->young_ns);
    set(metric::kGcOldCount, unit::kCount, collections->old_count);
    set(metric::kGcOldTime, unit::kNanoseconds, collections->old_ns);
  }
}

}  // namespace dexlab::bench
