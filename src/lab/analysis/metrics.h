// What analysis knows about a series from its names, and how users select series.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "lab/analysis/steps/steps.h"
#include "lab/history/model.h"

namespace dexlab::analysis {

enum class Direction : uint8_t { kRegression, kImprovement };

/// Of a ratio that is not 1.
Direction direction_of(const Ratio& ratio, history::Better better);
std::string_view name_of(Direction direction);  ///< regression, improvement

/// Sizes are exact; times and memory are noisy; any other metric is judged by its values.
SeriesKind kind_of(const history::Series& series);

/// One of dexlab's sizes, or another metric in bytes that has "size" in its name and is no memory.
bool is_size(const history::Series& series);

/// False for the metrics that break another one down, such as sections. One change moves many of
/// them, so they serve to explain it, not to find it.
bool is_headline(std::string_view metric);

/// Whether it is one of the sizes of an app or of an owner, which also only break another down.
bool is_app_size(const history::Series& series);

/// Whether a rule's "METRIC" or "BENCHMARK/METRIC" fits the series.
bool fits_rule(const std::string& pattern, const history::Series& series);

/// Whether `name` equals `pattern` or matches it as a shell's wildcards do.
bool matches(const std::string& pattern, const std::string& name);

/// Each list holds patterns; an empty one selects all, except that no metrics means the headlines.
struct Selection {
  std::vector<std::string> benchmarks;  ///< A benchmark's name selects its sub-benchmarks too.
  std::vector<std::string> metrics;
  std::vector<std::string> toolchains;
  std::vector<std::string> machines;
  bool sizes_only = false;
  /// Without `metrics`, the sizes of apps that these rules name are selected beside the headlines.
  std::vector<std::string> rules;

  bool includes(const history::Series& series) const;
  bool includes(const history::Run& run, const history::Result& result) const;
};

/// The acceptance that covers a series at a commit, or null.
const history::Acceptance* find_acceptance(std::span<const history::Acceptance> acceptances,
                                           std::string_view commit, const history::Series& series);

}  // namespace dexlab::analysis
