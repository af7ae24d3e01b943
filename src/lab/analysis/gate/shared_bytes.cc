#include "lab/analysis/gate/shared_bytes.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "lab/history/metrics.h"

namespace dexlab::analysis {
namespace {

namespace metric = history::metric;

/// The sizes of one benchmark that have a budget, by their metrics.
using Budgeted = std::map<std::string_view, const Finding*>;

/// The size that a metric is directly part of, or "".
std::string_view whole_of(std::string_view part) {
  if (part == metric::kComposableSize) return metric::kInstructionSize;
  if (part == metric::kInstructionSize || part.starts_with(metric::kSectionPrefix)) {
    return metric::kDexSize;
  }
  // These count the same files in different ways, so a budget for one covers those before it.
  if (part == metric::kOutputSize) return metric::kAppStored;
  if (part == metric::kAppStored) return metric::kAppUncompressed;
  if (part == metric::kAppUncompressed) return metric::kAppDownload;
  if (part == metric::kAppDownload) return "";
  if (part.starts_with(metric::kAppPrefix) || part.starts_with(metric::kOwnerPrefix)) {
    return metric::kOutputSize;
  }
  return part == metric::kDexSize || part == metric::kResourceSize ? metric::kOutputSize : "";
}

/// The nearest size around `part` that has a budget or is `stop`, or "".
std::string_view enclosing(std::string_view part, const Budgeted& budgeted,
                           std::string_view stop = {}) {
  std::string_view whole = whole_of(part);
  while (!whole.empty() && whole != stop && !budgeted.contains(whole)) whole = whole_of(whole);
  return whole;
}

double bytes_per_unit(const Finding& finding) {
  return finding.comparison.series.unit == history::unit::kCodeUnits ? 2 : 1;
}

double growth_in_bytes(const Finding& finding) {
  const Ratio& ratio = finding.comparison.ratio;
  return std::max(ratio.after - ratio.before, 0.0) * bytes_per_unit(finding);
}

/// The finding whose budget covers a regression, or null.
const Finding* find_cover(const Finding& finding, const Budgeted& budgeted, double floor) {
  const std::string_view own = finding.comparison.series.metric;
  if (const std::string_view whole = enclosing(own, budgeted); !whole.empty()) {
    return fails(budgeted.at(whole)->verdict) ? nullptr : budgeted.at(whole);
  }
  const Finding* cover = nullptr;
  double unexplained = growth_in_bytes(finding);
  for (const auto& [name, part] : budgeted) {
    if (enclosing(name, budgeted, own) != own || fails(part->verdict)) continue;
    // The section of code holds the instructions, whose bytes must not be taken off twice.
    if (name == "section.Code" && budgeted.contains(metric::kInstructionSize)) continue;
    unexplained -= growth_in_bytes(*part);
    cover = part;
  }
  const double least = floor * finding.comparison.ratio.before * bytes_per_unit(finding);
  return unexplained <= 0 || unexplained < least ? cover : nullptr;
}

auto benchmark_of(const Finding& finding) {
  const history::Series& series = finding.comparison.series;
  return std::tuple(series.benchmark, series.toolchain, series.machine);
}

}  // namespace

void extend_budgets_to_shared_bytes(std::span<Finding> findings, const Policy& policy) {
  std::map<std::tuple<std::string, std::string, std::string>, Budgeted> benchmarks;
  for (const Finding& finding : findings) {
    const Comparison& comparison = finding.comparison;
    if (comparison.before && !comparison.missing && policy.budget_for(comparison.series)) {
      benchmarks[benchmark_of(finding)][comparison.series.metric] = &finding;
    }
  }
  for (Finding& finding : findings) {
    if (finding.verdict != Verdict::kRegressed || policy.budget_for(finding.comparison.series)) {
      continue;
    }
    if (const Finding* cover =
            find_cover(finding, benchmarks[benchmark_of(finding)], policy.floor)) {
      finding.verdict = Verdict::kWithinBudget;
      finding.note = policy.budget_for(cover->comparison.series)->text;
    }
  }
}

}  // namespace dexlab::analysis
