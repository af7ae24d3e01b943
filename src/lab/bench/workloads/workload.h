// One benchmark with one toolchain, as something that can be done again and again.
#pragma once

#include <memory>

#include "lab/bench/workloads/app.h"

namespace dexlab::bench {

struct Reading {
  std::string metric;
  std::string unit;
  double value = 0;
  history::Better better = history::Better::kLower;
};

/// What one iteration found out about a benchmark or one of its sub-benchmarks.
struct Observation {
  std::string sub_benchmark;
  std::vector<Reading> readings;
  std::optional<history::Phase> timing;
  /// Files or folders to hash and size. They last until the next iteration.
  std::vector<std::filesystem::path> outputs;
  /// Whether they can be anything, so that their total size is a metric beside that of their DEX.
  bool has_any_output = false;
  /// What the compiler itself says of the outputs' bytes. Only the first that are sized count.
  std::vector<history::Part> parts;

  /// Replaces an earlier reading of the same metric.
  void set(Reading reading);
  void set(std::string_view metric, std::string_view unit, double value);
  void set_cost(const Cost& cost);
  void set_cost(const Compilation& compilation);
};

/// An instance stands for one outer iteration: a warm JVM lives as long as it does.
class Workload {
 public:
  virtual ~Workload() = default;
  virtual std::vector<Observation> iterate() = 0;
};

struct WorkloadContext {
  const BenchmarkSpec& benchmark;
  Place place;
  std::filesystem::path scratch;  ///< Its own.
  double timeout_seconds = 0;
  bool phases = false;
};

/// Batch, merge and shrink: one call of the compiler.
std::unique_ptr<Workload> make_compile_workload(const WorkloadContext& context, const App& app,
                                                const Toolchain& toolchain);
std::unique_ptr<Workload> make_incremental_workload(const WorkloadContext& context, const App& app,
                                                    const Toolchain& toolchain);
std::unique_ptr<Workload> make_command_workload(const WorkloadContext& context);

}  // namespace dexlab::bench
