// The gate's verdict on one series, and the rules that users set for it.
#pragma once

#include <string>
#include <vector>

#include "lab/analysis/comparison.h"
#include "lab/analysis/gate/budget.h"

namespace dexlab::analysis {

/// A noisy series may get this much worse unless a budget says otherwise.
inline constexpr double kNoisyFloor = 0.02;

/// Without a budget, a noisy series has passed for sure once this much is ruled out.
inline constexpr double kResolution = 0.05;

/// From the most to the least serious. The first four fail the gate.
enum class Verdict : uint8_t {
  kOverLimit,
  kRegressed,
  kMissing,   ///< The baseline has the series, and the revision lacks it.
  kConflict,  ///< A size regressed in the revision's latest run, but not in another of its runs.
  kAccepted,
  kWithinBudget,
  kUnclear,  ///< Looks worse, but not beyond doubt; or is too noisy to be called unchanged.
  kImproved,
  kNoBaseline,
  kUnchanged,
};

std::string_view name_of(Verdict verdict);
inline bool fails(Verdict verdict) { return verdict <= Verdict::kConflict; }

struct Finding {
  Comparison comparison;
  Verdict verdict = Verdict::kUnchanged;
  std::string note;  ///< The budget or limit as it was typed, or the acceptance's note.
};

struct Policy {
  double floor = kDefaultFloor;  ///< For exact series.
  std::vector<Budget> budgets;   ///< How much worse a series may get. The last that fits applies.
  std::vector<Budget> limits;    ///< The worst value that it may have. All that fit apply.
  bool requires_baseline = false;

  /// Null if none fits.
  const Budget* budget_for(const history::Series& series) const;
};

/// `clear` tells whether the series moved beyond doubt, allowing for the number of series.
Finding decide(Comparison comparison, bool clear, const Policy& policy);

enum class End : uint8_t { kBetter, kWorse };

/// Whether one end of a ratio's interval is worse than the series' budget or, without one, than
/// the fraction `otherwise`.
bool exceeds(const history::Series& series, Ratio ratio, End end, const Policy& policy,
             double otherwise);

}  // namespace dexlab::analysis
