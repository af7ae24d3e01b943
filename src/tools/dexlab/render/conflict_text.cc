#include "tools/dexlab/render/conflict_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace dexlab::cli {
namespace {

std::string format_conflict(const analysis::Conflict& conflict, const BenchmarkNames& names,
                            std::string (*quote)(std::string_view)) {
  const history::Series& series = conflict.series;
  const bool has_machines = std::ranges::any_of(
      conflict.sides, [&](const auto& side) { return side.machine != conflict.sides[0].machine; });
  std::string values;
  for (const auto& [value, machine, run] : conflict.sides) {
    // In full, because rounding could make the values look alike.
    values += fmt::format("{}{} {} in run {}{}", values.empty() ? "" : " and ",
                          format_count(std::llround(value)),
                          series.unit == "bytes" ? "B" : quote(series.unit), run,
                          has_machines ? " on " + quote(machine) : "");
  }
  return fmt::format("Conflict: the runs of {} disagree on {} {}, with {}.",
                     quote(history::short_hash(conflict.commit)), quote(names.of(series)),
                     quote(series.metric), values);
}

}  // namespace

std::vector<std::string> format_conflicts(std::span<const analysis::Conflict> conflicts,
                                          const BenchmarkNames& names,
                                          std::string (*quote)(std::string_view)) {
  std::vector<std::string> sentences;
  for (const analysis::Conflict& conflict : conflicts) {
    sentences.push_back(format_conflict(conflict, names, quote));
  }
  if (sentences.empty()) return sentences;
  sentences.push_back(fmt::format(
      "The first value stands for the commit. Look for an untracked file or another tool; {} "
      "deletes a wrong run.",
      quote("dexlab history remove --run N")));
  return sentences;
}

void report_conflicts(std::span<const analysis::Conflict> conflicts, bool as_warnings) {
  BenchmarkNames names;
  for (const analysis::Conflict& conflict : conflicts) names.add(conflict.series);
  for (const std::string& sentence : format_conflicts(conflicts, names, printable)) {
    if (as_warnings) {
      print_warning(sentence);
    } else {
      print(paint(sentence, Style::kYellow) + "\n");
    }
  }
  if (!as_warnings && !conflicts.empty()) print("\n");
}

}  // namespace dexlab::cli
