#include "lab/analysis/metrics.h"

#include <fnmatch.h>

#include <algorithm>

#include <array>
#include "lab/history/metrics.h"

namespace dexlab::analysis {
namespace {

bool selects(const std::vector<std::string>& patterns, const std::string& name) {
  return patterns.empty() ||
         std::ranges::any_of(patterns, [&](auto& pattern) { return matches(pattern, name); });
}

bool selects(const std::vector<std::string>& patterns, const std::string& benchmark,
             const std::string& parent) {
  return selects(patterns, benchmark) || (!parent.empty() && selects(patterns, parent));
}

bool names_memory(const std::string& name) {
  return std::ranges::any_of(
      std::array{"*memory*", "*heap*", "*rss*", "mem", "mem[!a-z]*", "*[!a-z]mem", "ram"},
      [&](const char* pattern) { return fnmatch(pattern, name.c_str(), FNM_CASEFOLD) == 0; });
}

bool is_memory(const history::Series& series) {
  // An imported column of bytes is the metric "size", and only its benchmark's name says of what.
  return names_memory(series.metric == "size" ? series.benchmark : series.metric);
}

bool is_rate(std::string_view unit) {
  return unit.ends_with("/s") || unit == "fps" || unit == "rps" || unit == "qps";
}

}  // namespace

Direction direction_of(const Ratio& ratio, history::Better better) {
  return (ratio.value > 1) == (better == history::Better::kLower) ? Direction::kRegression
                                                                  : Direction::kImprovement;
}

std::string_view name_of(Direction direction) {
  return direction == Direction::kRegression ? "regression" : "improvement";
}

SeriesKind kind_of(const history::Series& series) {
  namespace metric = history::metric;
  for (const std::string_view size :
       {metric::kDexSize, metric::kInstructionSize, metric::kComposableSize, metric::kResourceSize,
        metric::kOatSize, metric::kOutputSize}) {
    if (series.metric == size) return SeriesKind::kExact;
  }
  if (series.metric.starts_with(metric::kSectionPrefix)) return SeriesKind::kExact;
  const bool noisy = series.unit == history::unit::kNanoseconds || is_rate(series.unit) ||
                     is_memory(series) || series.metric.starts_with("gc_");
  return noisy ? SeriesKind::kNoisy : SeriesKind::kUnknown;
}

bool is_size(const history::Series& series) {
  const SeriesKind kind = kind_of(series);
  return kind == SeriesKind::kExact ||
         (kind == SeriesKind::kUnknown && series.unit == history::unit::kBytes &&
          fnmatch("*size*", series.metric.c_str(), FNM_CASEFOLD) == 0);
}

bool is_headline(std::string_view metric) {
  return !metric.starts_with(history::metric::kSectionPrefix) &&
         !metric.starts_with("class_time_") && !metric.starts_with("gc_");
}

bool matches(const std::string& pattern, const std::string& name) {
  return pattern == name || fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

bool Selection::includes(const history::Series& series) const {
  if (sizes_only && !is_size(series)) return false;
  return (metrics.empty() ? is_headline(series.metric) : selects(metrics, series.metric)) &&
         selects(benchmarks, series.benchmark, series.parent) &&
         selects(toolchains, series.toolchain) && selects(machines, series.machine);
}

bool Selection::includes(const history::Run& run, const history::Result& result) const {
  return selects(benchmarks, result.benchmark, result.parent) &&
         selects(toolchains, run.toolchain) && selects(machines, run.machine);
}

const history::Acceptance* find_acceptance(std::span<const history::Acceptance> acceptances,
                                           std::string_view commit, const history::Series& series) {
  const auto found = std::ranges::find_if(acceptances, [&](const history::Acceptance& accepted) {
    return accepted.commit == commit &&
           (accepted.benchmark.empty() || accepted.benchmark == series.benchmark) &&
           (accepted.metric.empty() || accepted.metric == series.metric);
  });
  return found == acceptances.end() ? nullptr : &*found;
}

}  // namespace dexlab::analysis
