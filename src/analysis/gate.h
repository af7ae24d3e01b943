// The verdict on a revision: which of its series are worse than their baselines beyond doubt.
#pragma once

#include <string>
#include <vector>

#include "analysis/budget.h"
#include "analysis/comparison.h"

namespace dexlab::analysis {

/// The chance that the gate fails an unchanged program, however many series it has.
inline constexpr double kFalseAlarmRate = 0.005;

/// A noisy series may get this much worse unless a budget says otherwise.
inline constexpr double kNoisyFloor = 0.02;

/// Without a budget, a noisy series has passed for sure once this much is ruled out.
inline constexpr double kResolution = 0.05;

/// From the most to the least serious. The first two fail the gate.
enum class Verdict : uint8_t {
  kOverLimit,
  kRegressed,
  kAccepted,
  kWithinBudget,
  kUnclear,  ///< Looks worse, but not beyond doubt; or is too noisy to be called unchanged.
  kImproved,
  kNoBaseline,
  kUnchanged,
};

std::string_view name_of(Verdict verdict);
inline bool fails(Verdict verdict) { return verdict <= Verdict::kRegressed; }

struct Finding {
  Comparison comparison;
  Verdict verdict = Verdict::kUnchanged;
  std::string note;  ///< The budget or limit as it was typed, or the acceptance's note.
};

/// A benchmark that gave no result.
struct Failure {
  std::string benchmark;
  std::string toolchain;
  std::string machine;
  history::Status status = history::Status::kFailed;
  std::string message;
};

struct Policy {
  double floor = kDefaultFloor;  ///< For exact series.
  std::vector<Budget> budgets;   ///< How much worse a series may get. The last that fits applies.
  std::vector<Budget> limits;    ///< The worst value that it may have. All that fit apply.
};

struct GateReport {
  Revision revision;
  std::vector<Finding> findings;  ///< The most serious first.
  std::vector<Failure> failures;

  size_t count(Verdict verdict) const;
  bool passed() const;
};

/// No commit is to blame for a yardstick, so it counts only where toolchains are named.
bool is_judged(std::string_view toolchain, const Selection& selection);

/// Judges `comparisons`, which are of `revision`, and its selected benchmarks that failed.
/// A budget or limit that fits none of the comparisons is an error.
GateReport judge(const history::Store& store, const Revision& revision,
                 std::vector<Comparison> comparisons, const Selection& selection,
                 const Policy& policy);

/// The commits that the findings were compared with, the nearest first.
std::vector<history::Commit> baselines_of(const history::Store& store, const GateReport& report);

/// Whether stored runs cannot settle a noisy series: it regressed, as it would on a machine that
/// was slow at the time, or its noise could hide a regression.
bool is_in_doubt(const Finding& finding, const Policy& policy);

/// Whether samples taken in turns are enough for a verdict: they show a regression beyond doubt, or
/// rule one out.
bool is_settled(const history::Series& series, Samples before, Samples after, const Policy& policy,
                size_t series_count);

/// Records, in both, that the series which regressed were meant to. Returns how many there are.
size_t accept_regressions(history::Store& store, GateReport& report, std::string_view note,
                          int64_t time);

}  // namespace dexlab::analysis
