#include "lab/bench/workloads/collector.h"

#include <algorithm>
#include <utility>

#include "lab/bench/workloads/timing_report.h"

namespace dexlab::bench {

using history::Measurement;
using history::Result;

namespace {

Measurement& measurement_of(const Reading& reading, Result& result) {
  auto found = std::ranges::find(result.measurements, reading.metric, &Measurement::metric);
  if (found == result.measurements.end()) {
    return result.measurements.emplace_back(
        Measurement{.metric = reading.metric, .unit = reading.unit, .better = reading.better});
  }
  if (found->unit != reading.unit) {
    fail("'{}' was reported in both '{}' and '{}'", reading.metric, found->unit, reading.unit);
  }
  return *found;
}

}  // namespace

Collector::Collector(std::string benchmark, Sizing sizing)
    : benchmark_(std::move(benchmark)), sizing_(std::move(sizing)) {}

Collector::Part& Collector::part(const std::string& sub_benchmark) {
  const std::string name = benchmark_ + sub_benchmark;
  for (Part& part : parts_) {
    if (part.result.benchmark == name) return part;
  }
  return parts_.emplace_back(
      Part{.result = {.benchmark = name, .parent = sub_benchmark.empty() ? "" : benchmark_}});
}

void Collector::add_warmup(const std::vector<Observation>& observations) {
  for (const Observation& observation : observations) {
    Result& result = part(observation.sub_benchmark).result;
    for (const Reading& reading : observation.readings) {
      measurement_of(reading, result).warmups.push_back(reading.value);
    }
  }
}

void Collector::add(const std::vector<Observation>& observations) {
  for (const Observation& observation : observations) {
    Part& target = part(observation.sub_benchmark);
    Result& result = target.result;
    for (const Reading& reading : observation.readings) {
      measurement_of(reading, result).samples.push_back(reading.value);
    }
    if (observation.timing) {
      add_timing(result.timing ? *result.timing : result.timing.emplace(), *observation.timing,
                 target.trees++);
    }
    if (!observation.outputs.empty()) add_outputs(target, observation);
  }
}

void Collector::add_outputs(Part& part, const Observation& observation) {
  const std::string hash = hash_outputs(observation.outputs);
  part.result.output_hashes.push_back(hash);
  if (!part.sizes_by_hash.contains(hash)) {
    OutputSizes sizes = size_outputs(observation, sizing_);
    if (part.sizes_by_hash.empty()) {
      part.result.classes = std::move(sizes.classes);
      part.result.parts = std::move(sizes.parts);
      std::ranges::copy(observation.parts, std::back_inserter(part.result.parts));
    }
    warnings_.insert(sizes.warnings.begin(), sizes.warnings.end());
    part.sizes_by_hash[hash] = std::move(sizes.readings);
  }
  for (const Reading& size : part.sizes_by_hash[hash]) {
    // What a command reports itself takes precedence.
    if (std::ranges::count(observation.readings, size.metric, &Reading::metric) > 0) continue;
    measurement_of(size, part.result).samples.push_back(size.value);
  }
}

std::vector<Result> Collector::results() const {
  std::vector<Result> results;
  for (const Part& part : parts_) {
    Result& result = results.emplace_back(part.result);
    std::erase_if(result.measurements, [](const Measurement& m) { return m.samples.empty(); });
    if (result.timing) pad_timing(*result.timing, part.trees);
  }
  return results;
}

}  // namespace dexlab::bench
