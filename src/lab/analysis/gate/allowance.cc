#include "lab/analysis/gate/allowance.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/format.h>

namespace dexlab::analysis {
namespace {

using Kind = Allowance::Kind;

double worsening_sign(const Comparison& comparison) {
  return comparison.series.better == history::Better::kLower ? 1 : -1;
}

bool applies(const Allowance& allowance, const Comparison& comparison) {
  if (!allowance.fits(comparison.series)) return false;
  if (allowance.kind == Kind::kAnything) return true;
  if (comparison.missing) return allowance.kind == Kind::kRemoved;
  if (!comparison.before) return allowance.kind == Kind::kAdded;
  return allowance.kind == Kind::kAmount || allowance.kind == Kind::kFraction;
}

/// The baseline's value, made worse by all that is allowed.
double allowed_value(const Comparison& comparison, std::span<const Allowance> allowances) {
  double value = comparison.ratio.before;
  for (const Allowance& allowance : allowances) {
    if (!applies(allowance, comparison)) continue;
    const double scale = allowance.kind == Kind::kFraction ? std::abs(value) : 1;
    value += worsening_sign(comparison) * allowance.amount * scale;
  }
  return value;
}

/// Whether what is left of a regression, beyond the allowed value, would fail by itself.
bool goes_beyond(const Comparison& comparison, double allowed, const Policy& policy) {
  const Ratio& whole = comparison.ratio;
  if ((whole.after - allowed) * worsening_sign(comparison) <= 0) return false;
  Ratio rest = ratio_of(Estimate::exact(allowed), Estimate::exact(whole.after));
  if (!comparison.exact && whole.interval && std::isfinite(whole.value) && whole.value > 0) {
    const double scale = rest.value / whole.value;
    rest.interval = {whole.interval->low * scale, whole.interval->high * scale};
  }
  // An accepted time was itself measured with noise, so it gets the gate's resolution as slack.
  return exceeds(comparison.series, rest, End::kBetter, policy,
                 comparison.exact ? policy.floor : kResolution);
}

}  // namespace

bool Allowance::fits(const history::Series& series) const {
  return (benchmark.empty() || benchmark == series.benchmark) &&
         (toolchain.empty() || toolchain == series.toolchain) &&
         (metric.empty() || metric == series.metric);
}

std::optional<std::string> covering_note(const Comparison& comparison,
                                         std::span<const Allowance> allowances,
                                         const Policy& policy) {
  std::vector<std::string> notes;
  bool is_bounded = comparison.before && !comparison.missing;
  for (const Allowance& allowance : allowances) {
    if (!applies(allowance, comparison)) continue;
    if (std::ranges::count(notes, allowance.note) == 0) notes.push_back(allowance.note);
    if (allowance.kind == Kind::kAnything) is_bounded = false;
  }
  if (notes.empty() ||
      (is_bounded && goes_beyond(comparison, allowed_value(comparison, allowances), policy))) {
    return std::nullopt;
  }
  return fmt::format("{}", fmt::join(notes, "; "));
}

std::optional<Allowance> allowance_for(const Comparison& comparison,
                                       std::span<const Allowance> granted) {
  const history::Series& series = comparison.series;
  Allowance allowance{series.benchmark, series.toolchain, series.metric};
  if (comparison.missing || !comparison.before) {
    allowance.kind = comparison.missing ? Kind::kRemoved : Kind::kAdded;
    return allowance;
  }
  const double allowed = allowed_value(comparison, granted);
  allowance.amount = (comparison.ratio.after - allowed) * worsening_sign(comparison);
  if (allowance.amount <= 0) return std::nullopt;
  if (!comparison.exact && allowed != 0) {
    // A fraction of a time carries over to another machine, which an amount does not.
    allowance.kind = Kind::kFraction;
    allowance.amount /= std::abs(allowed);
  }
  return allowance;
}

}  // namespace dexlab::analysis
