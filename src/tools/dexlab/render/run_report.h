// What was measured at a commit, for the terminal and as JSON.
#pragma once

#include <span>

#include "lab/bench/lab.h"

namespace dexlab::cli {

struct ReportOptions {
  bool sum = false;  ///< Of the iterations' times, in place of their mean.
  bool all_metrics = false;
  bool phases = false;
};

std::string outcome_text(const bench::Outcome& outcome, const ReportOptions& options);

std::string outcome_json(const bench::Outcome& outcome);
/// An array of the same.
std::string outcomes_json(std::span<const bench::Outcome> outcomes);

}  // namespace dexlab::cli
