#include "lab/analysis/steps/doubts.h"

#include <algorithm>

namespace dexlab::analysis {
namespace {

/// Whether the best of some fresh samples is nearer the best before a stored change than after it.
bool has_recovered(const Comparison& stored, Samples fresh) {
  const double sign = stored.series.better == history::Better::kLower ? 1 : -1;
  const auto best = [&](Samples samples) { return sign * percentile(samples, sign > 0 ? 0 : 100); };
  return best(fresh) <= (best(stored.before.value().samples) + best(stored.after.samples)) / 2;
}

}  // namespace

Doubts doubts_in(const GateReport& stored, const Policy& policy, std::string_view machine) {
  Doubts doubts{.fails_anyway = !stored.failures.empty() || !stored.objections.empty()};
  for (const Finding& finding : stored.findings) {
    if (is_in_doubt(finding, policy) && finding.comparison.series.machine == machine) {
      doubts.comparisons.push_back(finding.comparison);
    } else if (stored.is_failed_by(finding.verdict)) {
      doubts.fails_anyway = true;
    }
  }
  return doubts;
}

std::vector<Comparison> with_fresh(const GateReport& stored, std::span<const Comparison> fresh,
                                   bool built) {
  std::vector<Comparison> comparisons;
  for (const Finding& finding : stored.findings) {
    const Comparison& old = finding.comparison;
    const auto found = std::ranges::find(fresh, old.series.id,
                                         [](const Comparison& one) { return one.series.id; });
    const bool believed =
        found != fresh.end() && (built || !old.before || !fails(finding.verdict) ||
                                 has_recovered(old, found->after.samples));
    comparisons.push_back(believed ? *found : old);
  }
  return comparisons;
}

}  // namespace dexlab::analysis
