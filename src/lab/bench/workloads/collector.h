#pragma once

#include <set>

#include "lab/bench/workloads/outputs.h"

namespace dexlab::bench {

/// Gathers the iterations of one benchmark with one toolchain into results.
class Collector {
 public:
  Collector(std::string benchmark, Sizing sizing);

  void add_warmup(const std::vector<Observation>& observations);
  /// Also hashes and sizes the outputs.
  void add(const std::vector<Observation>& observations);

  /// One for the benchmark or for each of its sub-benchmarks.
  std::vector<history::Result> results() const;
  /// What is wrong with the outputs or their mapping, if anything.
  const std::set<std::string>& warnings() const { return warnings_; }

 private:
  struct Part {
    history::Result result;
    size_t trees = 0;
    /// Sizing takes far longer than hashing, and outputs seldom differ.
    std::map<std::string, std::vector<Reading>> sizes_by_hash;
  };

  Part& part(const std::string& sub_benchmark);
  void add_outputs(Part& part, const Observation& observation);

  std::string benchmark_;
  Sizing sizing_;
  std::vector<Part> parts_;
  std::set<std::string> warnings_;
};

}  // namespace dexlab::bench
