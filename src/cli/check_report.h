// The report of `dexlab check`, for the terminal and for a pull request.
#pragma once

#include <string>
#include <vector>

#include "analysis/explanation.h"
#include "analysis/gate.h"
#include "analysis/toolchain_changes.h"

namespace dexlab::cli {

struct CheckReport {
  analysis::GateReport gate;
  std::vector<history::Commit> baselines;           ///< The nearest first.
  std::vector<analysis::Explanation> explanations;  ///< Of the benchmarks that regressed.
  std::string advice;                               ///< Why there is no baseline, if there is none.
  std::vector<analysis::ToolchainChange> toolchain_changes;
  bool requires_baseline = false;

  bool lacks_baseline() const { return !advice.empty(); }
  bool passed() const { return gate.passed() && !(requires_baseline && lacks_baseline()); }
};

std::string check_text(const CheckReport& report);
std::string check_markdown(const CheckReport& report);

}  // namespace dexlab::cli
