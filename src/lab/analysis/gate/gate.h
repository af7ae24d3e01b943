// The verdict on a revision: which of its series are worse than their baselines beyond doubt, and
// which could not be judged.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "lab/analysis/gate/allowance.h"
#include "lab/analysis/gate/verdict.h"
#include "lab/analysis/sizes.h"

namespace dexlab::analysis {

/// The chance that the gate fails an unchanged program, however many series it has.
inline constexpr double kFalseAlarmRate = 0.005;

/// A benchmark that gave no result.
struct Failure {
  std::string benchmark;
  std::string toolchain;
  std::string machine;
  history::Status status = history::Status::kFailed;
  std::string message;
};

struct GateReport {
  Revision revision;
  std::vector<Finding> findings;  ///< The most serious first.
  std::vector<Failure> failures;
  std::vector<Conflict> conflicts;  ///< At the revision and at its baselines.
  /// Other reasons why the gate cannot pass, as sentences.
  std::vector<std::string> objections;
  bool requires_baseline = false;

  size_t count(Verdict verdict) const;
  bool is_failed_by(Verdict verdict) const;
  /// Whether the verdict fails the gate, and an acceptance would lift that.
  bool can_accept(Verdict verdict) const;
  bool passed() const;
};

/// What was accepted on the way from a baseline, given by its hash, to the revision.
using AllowancesSince = std::function<std::vector<Allowance>(const std::string& baseline)>;

/// No commit is to blame for a yardstick, so it counts only where toolchains are named.
bool is_judged(std::string_view toolchain, const Selection& selection);

/// Judges `comparisons`, which are of `revision`, and its selected benchmarks that failed.
/// A budget or limit that fits no selected series of the history is an error.
GateReport judge(const history::Store& store, const Revision& revision,
                 std::vector<Comparison> comparisons, const Selection& selection,
                 const Policy& policy, const AllowancesSince& allowances = {});

/// The commits that the findings were compared with, the nearest first.
std::vector<history::Commit> baselines_of(const history::Store& store, const GateReport& report);

/// Whether stored runs cannot settle a noisy series: it regressed, as it would on a machine that
/// was slow at the time, or its noise could hide a regression.
bool is_in_doubt(const Finding& finding, const Policy& policy);

/// Whether samples taken in turns are enough for a verdict: they show a regression beyond doubt, or
/// rule one out.
bool is_settled(const history::Series& series, Samples before, Samples after, const Policy& policy,
                size_t series_count);

/// Records, in both, that what can be accepted was meant. Returns how many series are accepted.
size_t accept_regressions(history::Store& store, GateReport& report, std::string_view note,
                          int64_t time);

/// The allowances that would lift all that can be accepted, without their notes.
std::vector<Allowance> allowances_needed(const history::Store& store, const GateReport& report,
                                         const AllowancesSince& granted);

}  // namespace dexlab::analysis
