// The gate from end to end: what to judge, against what, what to measure for that, and the verdict.
#pragma once

#include <chrono>
#include <map>

#include "lab/analysis/explanation.h"
#include "lab/analysis/gate/gate.h"
#include "lab/analysis/steps/toolchain_changes.h"
#include "lab/bench/lab.h"
#include "lab/workflows/acceptance_file.h"

namespace dexlab::workflows {

enum class Measuring : uint8_t {
  kNever,
  kAsNeeded,    ///< A baseline that the history lacks, and the series that it leaves in doubt.
  kEverything,  ///< Also every noisy series, in turns.
};

struct CheckOptions {
  std::string commit;    ///< By default the checkout.
  std::string baseline;  ///< By default the merge base, or else the nearest measured ancestor.
  std::optional<std::filesystem::path> suite;
  analysis::Selection selection;
  analysis::Policy policy;  ///< It adds to the suite's, and its budgets win.
  Measuring measuring = Measuring::kAsNeeded;
  int most_rounds = 100;
  /// After this long, a benchmark gets no more rounds than the least.
  std::optional<std::chrono::seconds> patience;
  std::optional<std::string> accept;  ///< A note, to accept what fails.
  bench::Listener listener;
  std::function<void(const std::string&)>
      on_note;  ///< Told why something takes time. May be empty.
};

struct CheckReport {
  analysis::GateReport gate;
  std::vector<history::Commit> baselines;           ///< The nearest first.
  std::vector<analysis::Explanation> explanations;  ///< Of the benchmarks that regressed.
  /// For the series of each owner that fails, by its id: what changed among that owner's things.
  std::map<int64_t, std::vector<analysis::SizeChange>> owned_changes;
  std::string advice;  ///< Why a baseline is lacking, or older than it should be.
  std::vector<analysis::ToolchainChange> toolchain_changes;
  std::optional<AcceptanceFile> proposal;  ///< What would accept the findings that can be accepted.
  std::string written;                     ///< The path of the acceptance that was written, if any.
};

/// `store` may be read-only. It is opened anew to add a run or an acceptance.
CheckReport check(history::Store store, const CheckOptions& options);

}  // namespace dexlab::workflows
