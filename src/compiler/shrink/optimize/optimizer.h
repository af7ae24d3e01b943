// The steps of optimisation, in order. docs/optimiser.md describes them.
#pragma once

#include "compiler/shrink/optimize/methods/observations.h"
#include "compiler/shrink/rules/rule_matcher.h"
#include "compiler/shrink/shrink.h"

namespace dexlab::shrink {

class Optimizer {
 public:
  /// Borrows the job.
  explicit Optimizer(const Job& job);

  bool is_done() const { return next_ == steps_.size(); }

  /// Returns false if no step is left. The program must be traced and pruned before each step, and
  /// after the last.
  bool take_step(const Trace& trace, std::span<const Match> matches);

 private:
  enum class Step : uint8_t { kMethods, kEnums, kSignatures, kMergeVertically, kMergeHorizontally };

  const Job& job_;
  const Switches switches_;
  std::vector<Step> steps_;
  size_t next_ = 0;
  Observations observed_;
  Ordinals ordinals_;
};

}  // namespace dexlab::shrink
