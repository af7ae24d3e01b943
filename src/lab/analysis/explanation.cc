#include "lab/analysis/explanation.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "lab/analysis/comparison_causes.h"
#include "lab/common/package_name.h"
#include "lab/history/metrics.h"

namespace dexlab::analysis {
namespace {

using history::ClassSize;

void rank(std::vector<SizeChange>& changes) {
  std::erase_if(changes, [](const SizeChange& change) { return change.growth() == 0; });
  std::ranges::stable_sort(changes, {}, [](auto& change) { return -std::abs(change.growth()); });
}

std::vector<SizeChange> compare_groups(std::span<const ClassSize> before,
                                       std::span<const ClassSize> after,
                                       std::string_view (*group_of)(std::string_view)) {
  std::map<std::string_view, std::pair<int64_t, int64_t>> groups;
  for (const ClassSize& row : before) groups[group_of(row.name)].first += row.bytes();
  for (const ClassSize& row : after) groups[group_of(row.name)].second += row.bytes();
  std::vector<SizeChange> changes;
  for (const auto& [name, bytes] : groups) {
    if (bytes.first != bytes.second)
      changes.push_back({std::string(name), bytes.first, bytes.second});
  }
  rank(changes);
  return changes;
}

std::string_view package_or_overhead(std::string_view name) {
  // Rows for the bytes that belong to no class are bracketed, and stay rows of their own.
  return name.starts_with('[') || name.starts_with('(') ? name : package_of(name);
}

Explanation explain_benchmark(const history::Store& store, std::span<const Comparison> comparisons,
                              const history::Point& before, const Selection& selection) {
  const history::Series& series = comparisons.front().series;
  Explanation explanation{series.benchmark, series.toolchain, series.machine, before.commit};
  const Comparison* wall_time = nullptr;
  // Sizes may come from another run of the baseline than times, and from another machine.
  int64_t timed_id = store.run(before.run_id).machine == series.machine ? before.result_id : 0;
  int64_t sized_id = before.result_id;
  for (const Comparison& comparison : comparisons) {
    const std::string& metric = comparison.series.metric;
    if (metric == history::metric::kWallTime) {
      wall_time = &comparison;
      timed_id = comparison.before->result_id;
    }
    if (metric == history::metric::kDexSize || metric == history::metric::kOutputSize) {
      sized_id = comparison.before->result_id;
    }
    if (selection.includes(comparison.series)) explanation.metrics.push_back(comparison);
    if (metric.starts_with(history::metric::kSectionPrefix)) {
      explanation.sections.push_back({metric.substr(history::metric::kSectionPrefix.size()),
                                      std::llround(comparison.ratio.before),
                                      std::llround(comparison.ratio.after)});
    }
  }
  rank(explanation.sections);

  const int64_t after_id = comparisons.front().after.result_id;
  const std::optional<history::Phase> old_tree = store.timing(timed_id);
  const std::optional<history::Phase> new_tree = store.timing(after_id);
  if (old_tree && new_tree) {
    explanation.timing = compare_phases(*old_tree, *new_tree,
                                        wall_time != nullptr ? wall_time->noise : std::nullopt);
    explanation.phases = moved_phases(*explanation.timing, wall_time);
  }
  const std::vector<ClassSize> old_classes = store.classes(sized_id);
  const std::vector<ClassSize> new_classes = store.classes(after_id);
  if (!old_classes.empty() && !new_classes.empty()) {
    explanation.packages = compare_groups(old_classes, new_classes, package_or_overhead);
    explanation.classes =
        compare_groups(old_classes, new_classes, [](std::string_view name) { return name; });
  }
  explanation.parts = compare_parts(store.parts(sized_id), store.parts(after_id));
  return explanation;
}

double largest_movement(const Explanation& explanation) {
  double largest = 0;
  for (const Comparison& metric : explanation.metrics) {
    if (metric.shows_change()) largest = std::max(largest, std::abs(metric.ratio.value - 1));
  }
  return largest;
}

}  // namespace

std::vector<MovedPhase> moved_phases(const PhaseComparison& timing, const Comparison* wall_time) {
  std::vector<MovedPhase> phases = rank_phases(timing);
  // The trees are those of the stored runs, and a slower machine slows every phase.
  if (wall_time != nullptr && !wall_time->attribution.blames_commit()) {
    for (MovedPhase& phase : phases) phase.significant = false;
  }
  return phases;
}

std::vector<Explanation> explain(const history::Store& store, const std::optional<Revision>& before,
                                 const Revision& after, const Selection& selection) {
  Selection everything = selection;
  everything.metrics = {"*"};
  // Unpooled, so that the metrics are those of the very runs whose parts are compared.
  std::vector<Comparison> comparisons = before
                                            ? compare_revisions(store, *before, after, everything)
                                            : compare_with_baselines(store, after, everything, 1);
  attribute_causes(store, comparisons);

  std::map<std::tuple<std::string, std::string, std::string>, std::vector<Comparison>> benchmarks;
  for (Comparison& comparison : comparisons) {
    const history::Series& series = comparison.series;
    if (!comparison.before) continue;
    auto& group = benchmarks[{series.benchmark, series.toolchain, series.machine}];
    group.push_back(std::move(comparison));
  }

  std::vector<Explanation> explanations;
  for (auto& [key, group] : benchmarks) {
    // Metrics can have different baselines; the benchmark's is the nearest.
    history::Point baseline{.position = -1};
    for (const Comparison& comparison : group) {
      if (comparison.before && comparison.before->position > baseline.position) {
        baseline = *comparison.before;
      }
    }
    std::erase_if(group, [&](auto& other) { return other.before->commit != baseline.commit; });
    explanations.push_back(explain_benchmark(store, group, baseline, selection));
  }
  std::ranges::stable_sort(explanations, std::greater(), largest_movement);
  return explanations;
}

std::vector<Explanation> explain_regressions(const history::Store& store,
                                             const std::optional<Revision>& before,
                                             const GateReport& report, Selection selection) {
  selection.benchmarks.clear();
  for (const Finding& finding : report.findings) {
    if (finding.verdict != Verdict::kRegressed && finding.verdict != Verdict::kOverLimit) continue;
    selection.benchmarks.push_back(finding.comparison.series.benchmark);
  }
  if (selection.benchmarks.empty()) return {};
  return explain(store, before, report.revision, selection);
}

}  // namespace dexlab::analysis
