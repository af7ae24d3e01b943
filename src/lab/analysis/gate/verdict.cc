#include "lab/analysis/gate/verdict.h"

#include <array>
#include <cmath>

namespace dexlab::analysis {
namespace {

void decide_measured(Finding& finding, bool clear, const Policy& policy) {
  const Comparison& comparison = finding.comparison;
  const Ratio& ratio = comparison.ratio;
  const bool lower_is_better = comparison.series.better == history::Better::kLower;
  for (const Budget& limit : policy.limits) {
    if (!limit.fits(comparison.series)) continue;
    if (lower_is_better ? ratio.after > limit.amount : ratio.after < limit.amount) {
      finding.verdict = Verdict::kOverLimit;
      finding.note = limit.text;
      return;
    }
  }
  if (!comparison.before) {
    finding.verdict = Verdict::kNoBaseline;
    return;
  }
  if (!ratio.significant()) return;

  const bool notable = ratio.reaches(comparison.exact ? policy.floor : kNoisyFloor);
  if (direction_of(ratio, comparison.series.better) == Direction::kImprovement) {
    if (clear && notable) finding.verdict = Verdict::kImproved;
    return;
  }
  const Budget* budget = policy.budget_for(comparison.series);
  if (budget != nullptr ? !budget->allows(ratio) : notable) {
    finding.verdict = clear ? Verdict::kRegressed : Verdict::kUnclear;
  } else if (clear && notable) {
    finding.verdict = Verdict::kWithinBudget;
  }
  if (budget != nullptr && finding.verdict != Verdict::kUnchanged) finding.note = budget->text;
}

}  // namespace

std::string_view name_of(Verdict verdict) {
  constexpr std::array<std::string_view, 10> kNames = {
      "over limit",    "regressed", "missing",  "conflict",    "accepted",
      "within budget", "unclear",   "improved", "no baseline", "unchanged"};
  return kNames.at(static_cast<size_t>(verdict));
}

const Budget* Policy::budget_for(const history::Series& series) const {
  for (size_t i = budgets.size(); i-- > 0;) {
    if (budgets[i].fits(series)) return &budgets[i];
  }
  return nullptr;
}

Finding decide(Comparison comparison, bool clear, const Policy& policy) {
  if (comparison.missing) return {std::move(comparison), Verdict::kMissing};
  Finding finding{std::move(comparison)};
  decide_measured(finding, clear, policy);
  if (finding.verdict == Verdict::kUnchanged && finding.comparison.is_vague()) {
    finding.verdict = Verdict::kUnclear;
  }
  return finding;
}

bool exceeds(const history::Series& series, Ratio ratio, End end, const Policy& policy,
             double otherwise) {
  if (!ratio.interval) return end == End::kWorse;
  const bool upper = (end == End::kWorse) == (series.better == history::Better::kLower);
  ratio.value = upper ? ratio.interval->high : ratio.interval->low;
  if (ratio.value == 1 || direction_of(ratio, series.better) != Direction::kRegression)
    return false;
  if (ratio.before != 0) ratio.after = ratio.before + std::abs(ratio.before) * (ratio.value - 1);
  const Budget* budget = policy.budget_for(series);
  return budget != nullptr ? !budget->allows(ratio) : ratio.reaches(otherwise);
}

}  // namespace dexlab::analysis
