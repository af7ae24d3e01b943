// Measuring one benchmark. Its toolchains take turns, an iteration each, so that a machine whose
// speed drifts treats them alike.
#pragma once

#include "lab/bench/git/checkout_watch.h"
#include "lab/bench/progress.h"
#include "lab/bench/suite/place.h"

namespace dexlab::bench {

struct TrialContext {
  const Suite& suite;
  Place place;
  Progress& progress;
  /// Called for each job as it ends, so that an interruption loses only unfinished ones.
  std::function<void(const Job&, std::vector<history::Result>)> finish;
  std::function<void(const std::string&)> warn;
  bool records_conditions = false;  ///< They take time, and only the history has a use for them.
  CheckoutWatch* watch = nullptr;   ///< If the user's own checkout is measured.
};

/// A job that fails is finished with the reason, and the others go on. Throws Interrupted.
void run_trial(const Trial& trial, const TrialContext& context);

/// The result of a benchmark that has no numbers.
history::Result result_without_numbers(const Job& job, history::Status status, std::string message);

}  // namespace dexlab::bench
