// Which benchmarks to measure with which toolchains, and how often.
#pragma once

#include "lab/bench/suite/suite.h"

namespace dexlab::bench {

/// Names, or patterns with a shell's wildcards. An empty list selects all.
struct Selection {
  Words benchmarks;
  Words toolchains;
  int shard = 1;  ///< From 1. The selected benchmarks are dealt out to the shards in turn.
  int shard_count = 1;
  bool needs_every_toolchain = false;  ///< Leaves out the benchmarks that lack one.
};

/// One benchmark with one toolchain. It points into its Suite.
struct Job {
  const BenchmarkSpec* benchmark = nullptr;
  const ToolchainSpec* spec = nullptr;  ///< Null for a plain command or a yardstick.
  std::string toolchain;
  size_t ordinal = 0;  ///< In the order of the suite.
  int processes = 1;
  int warmups = 1;
  int iterations = 5;
  double timeout_seconds = 600;
  bool phases = true;
  bool fail_on_nondeterminism = false;
  bool control = true;

  int64_t steps() const { return int64_t{processes} * (warmups + iterations); }
};

/// The jobs of one benchmark, which take turns.
using Trial = std::vector<Job>;

/// Throws if a pattern selects nothing. `overrides` beat the suite's settings.
std::vector<Trial> plan_trials(const Suite& suite, const Selection& selection,
                               const Settings& overrides);

}  // namespace dexlab::bench
