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
  if (is_app_size(series)) return SeriesKind::kExact;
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

bool is_app_size(const history::Series& series) {
  namespace metric = history::metric;
  constexpr auto kKinds =
      std::to_array<std::string_view>({"stored", "uncompressed", "download", "code", "resources",
                                       "native_libraries", "assets", "other", "undelivered"});
  // A command or an import may have metrics of its own that begin alike.
  const std::string_view name = series.metric;
  return series.unit == history::unit::kBytes &&
         (name.starts_with(metric::kOwnerPrefix) ||
          (name.starts_with(metric::kAppPrefix) &&
           std::ranges::count(kKinds, name.substr(metric::kAppPrefix.size())) > 0));
}

bool fits_rule(const std::string& pattern, const history::Series& series) {
  return matches(pattern, series.metric) ||
         matches(pattern, series.benchmark + "/" + series.metric) ||
         matches(pattern, series.parent + "/" + series.metric);
}

bool matches(const std::string& pattern, const std::string& name) {
  return pattern == name || fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

bool Selection::includes(const history::Series& series) const {
  if (sizes_only && !is_size(series)) return false;
  const auto is_named_by = [&](const std::string& rule) {
    // A wildcard alone names nothing.
    const std::string_view prefix =
        std::string_view(series.metric).substr(0, series.metric.find('.') + 1);
    return rule.find(prefix) != std::string::npos && fits_rule(rule, series);
  };
  const bool is_usual =
      is_app_size(series) ? std::ranges::any_of(rules, is_named_by) : is_headline(series.metric);
  return (metrics.empty() ? is_usual : selects(metrics, series.metric)) &&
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
