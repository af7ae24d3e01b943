#include "lab/analysis/gate/shared_bytes.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "lab/analysis/part_changes.h"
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

/// Of any metric of the two results that were compared, selected or not. Empty if one lacks it.
std::optional<double> growth_of(const history::Store& store, const Comparison& comparison,
                                std::string_view name) {
  const auto value_at = [&](const history::Point& point) -> std::optional<double> {
    for (const history::Result& result : store.results(point.run_id)) {
      const history::Measurement* found =
          result.id == point.result_id ? result.find(name) : nullptr;
      if (found != nullptr && !found->samples.empty()) return trimmed_mean(found->samples).value;
    }
    return std::nullopt;
  };
  const std::optional<double> before = value_at(comparison.before.value());
  const std::optional<double> after = value_at(comparison.after);
  return before && after ? std::optional(*after - *before) : std::nullopt;
}

bool is_negligible(double growth, double least) { return growth <= 0 || growth < least; }

/// The growth of `finding` that `whole` does not count. The app's sizes leave out other devices'
/// splits and the files beside the app, and its download also parts of a bundle.
double uncounted_growth(const history::Store& store, const Finding& finding, const Finding& whole) {
  const std::string_view counted = whole.comparison.series.metric;
  if (!counted.starts_with(metric::kAppPrefix)) return 0;
  const auto growth = [&](std::string_view name) {
    return growth_of(store, finding.comparison, name);
  };
  double uncounted = 0;
  if (!finding.comparison.series.metric.starts_with(metric::kAppPrefix)) {
    uncounted = growth(metric::kOutputSize).value_or(0) - growth(metric::kAppStored).value_or(0);
  }
  if (counted == metric::kAppDownload) uncounted += growth("app.undelivered").value_or(0);
  return uncounted;
}

template <typename Predicate>
double sum_of(std::span<const SizeChange> changes, Predicate counts) {
  int64_t sum = 0;
  for (const SizeChange& change : changes) sum += counts(change.name) ? change.growth() : 0;
  return static_cast<double>(sum);
}

/// What a zip spends on holding its entries, which grows with any file that is added.
bool is_entry_overhead(const std::string& name) {
  return name.find("(zip structure") != std::string::npos && !name.ends_with("signing block)");
}

/// A finding for the parts that kept their budgets, if they account for all the growth, or null.
const Finding* find_covering_part(const history::Store& store, const Finding& finding,
                                  const Budgeted& budgeted, double floor) {
  // Deflating adds up to this fraction to bytes that do not compress.
  constexpr double kDeflateOverhead = 0.001;
  const Comparison& comparison = finding.comparison;
  const std::string_view own = comparison.series.metric;
  PartChanges changes;
  if (own == metric::kOutputSize && !budgeted.empty()) {
    changes = compare_parts(store.parts(comparison.before.value().result_id),
                            store.parts(comparison.after.result_id));
  }
  const double stored_dex =
      sum_of(changes.entries, [](const std::string& name) { return name.ends_with(".dex"); });
  const Finding* part_cover = nullptr;
  const Finding* owner_cover = nullptr;
  double of_parts = 0;
  double of_parts_stored = 0;
  double of_owners = 0;
  for (const auto& [name, part] : budgeted) {
    if (enclosing(name, budgeted, own) != own || fails(part->verdict)) continue;
    // The bytes of the instructions, or of the code, must not be taken off twice.
    if (name == "section.Code" && budgeted.contains(metric::kInstructionSize)) continue;
    if (name == "app.code" && budgeted.contains(metric::kDexSize)) continue;
    const double growth = growth_in_bytes(*part);
    if (growth == 0) continue;
    if (name.starts_with(metric::kOwnerPrefix)) {
      of_owners += growth;
      owner_cover = part;
      continue;
    }
    // What compressing the DEX saves is no room for other files.
    const bool is_packed = name == metric::kDexSize && stored_dex > 0;
    of_parts += growth;
    of_parts_stored += is_packed ? std::min(growth, stored_dex) : growth;
    part_cover = part;
  }
  const double least = floor * comparison.ratio.before * bytes_per_unit(finding);
  const double overhead = std::max(sum_of(changes.entries, is_entry_overhead), 0.0);
  const double rest = growth_in_bytes(finding) - overhead - of_parts_stored;
  if (part_cover != nullptr && is_negligible(rest, least)) return part_cover;
  // An owner's bytes are uncompressed, so they could outweigh what other owners added.
  const double of_others = sum_of(changes.owners, [&](const std::string& name) {
    const auto found = budgeted.find(std::string(metric::kOwnerPrefix) + name);
    return found == budgeted.end() || fails(found->second->verdict);
  });
  const bool is_covered = is_negligible(rest - of_owners * (1 + kDeflateOverhead), least) &&
                          is_negligible(of_others - overhead - of_parts, least);
  return is_covered ? owner_cover : nullptr;
}

/// Passes a regression if a budget covers it, and says so if one only seems to.
void apply_cover(const history::Store& store, Finding& finding, const Budgeted& budgeted,
                 const Policy& policy) {
  const auto text_of = [&](const Finding& cover) {
    return policy.budget_for(cover.comparison.series)->text;
  };
  const Finding* cover = nullptr;
  if (const std::string_view name = enclosing(finding.comparison.series.metric, budgeted);
      !name.empty()) {
    const Finding& whole = *budgeted.at(name);
    if (fails(whole.verdict)) return;
    // A small part is not to fail for a few bytes that may lie anywhere in the output.
    const bool is_output = finding.comparison.series.metric == metric::kOutputSize;
    const double size = (is_output ? finding : whole).comparison.ratio.before;
    if (is_negligible(uncounted_growth(store, finding, whole), policy.floor * size)) {
      cover = &whole;
    } else {
      finding.note = "not all counted by " + text_of(whole);
    }
  }
  if (cover == nullptr) cover = find_covering_part(store, finding, budgeted, policy.floor);
  if (cover == nullptr) return;
  finding.verdict = Verdict::kWithinBudget;
  finding.note = text_of(*cover);
}

auto benchmark_of(const Finding& finding) {
  const history::Series& series = finding.comparison.series;
  return std::tuple(series.benchmark, series.toolchain, series.machine);
}

}  // namespace

void extend_budgets_to_shared_bytes(const history::Store& store, std::span<Finding> findings,
                                    const Policy& policy) {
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
    apply_cover(store, finding, benchmarks[benchmark_of(finding)], policy);
  }
}

}  // namespace dexlab::analysis
