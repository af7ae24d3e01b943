#include "lab/bench/toolchain_comparison.h"

#include "lab/analysis/exactness.h"

namespace dexlab::bench {

using analysis::Comparison;
using history::Measurement;

namespace {

const Measurement* find_rival(const Outcome& outcome, std::string_view toolchain,
                              const history::Series& series) {
  for (const Measured& measured : outcome.results) {
    if (measured.toolchain != toolchain || measured.result.benchmark != series.benchmark) continue;
    const Measurement* rival = measured.result.find(series.metric);
    if (rival != nullptr && rival->unit == series.unit) return rival;
  }
  return nullptr;
}

Comparison compare(const history::Series& series, const std::string& commit,
                   const Measurement& before, const Measurement& after) {
  const history::Point old_point = {.commit = commit, .samples = before.samples};
  const history::Point new_point = {.commit = commit, .samples = after.samples};
  const bool exact = analysis::is_exact(series, {&old_point, 1}, new_point);
  const bool is_steady =
      analysis::is_constant(before.samples) && analysis::is_constant(after.samples);
  return {.series = series,
          .before = old_point,
          .after = new_point,
          .ratio = exact && is_steady ? ratio_of(analysis::Estimate::exact(before.samples.at(0)),
                                                 analysis::Estimate::exact(after.samples.at(0)))
                                      : analysis::paired_ratio_of(before.samples, after.samples),
          .exact = exact};
}

}  // namespace

std::vector<Comparison> compare_toolchains(const Outcome& outcome, std::string_view before,
                                           std::string_view after,
                                           const analysis::Selection& selection) {
  std::vector<Comparison> comparisons;
  for (const Measured& measured : outcome.results) {
    if (measured.toolchain != after) continue;
    for (const Measurement& measurement : measured.result.measurements) {
      const history::Series series = {.benchmark = measured.result.benchmark,
                                      .parent = measured.result.parent,
                                      .metric = measurement.metric,
                                      .unit = measurement.unit,
                                      .better = measurement.better,
                                      .toolchain = measured.toolchain,
                                      .machine = outcome.run.machine};
      const Measurement* rival = find_rival(outcome, before, series);
      if (rival == nullptr || !selection.includes(series)) continue;
      comparisons.push_back(compare(series, outcome.commit.hash, *rival, measurement));
    }
  }
  return comparisons;
}

}  // namespace dexlab::bench
