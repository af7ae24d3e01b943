#include "tools/dexlab/render/change_text.h"

#include <algorithm>

#include <fmt/core.h>

#include <cmath>

#include "lab/history/metrics.h"
#include "tools/dexlab/units.h"

namespace dexlab::cli {

std::string format_ratio(const analysis::Ratio& ratio) {
  return std::isfinite(ratio.value) ? format_change(ratio.value - 1) : "from 0";
}

std::string format_interval(const analysis::Ratio& ratio) {
  if (!ratio.interval || !std::isfinite(ratio.value)) return "";
  const auto [low, high] = *ratio.interval;
  return low == high ? ""
                     : fmt::format("{} to {}", format_change(low - 1), format_change(high - 1));
}

std::string format_difference(double difference, std::string_view unit) {
  if (unit == history::unit::kBytes) return format_signed_count(std::llround(difference)) + " B";
  return (difference > 0 ? "+" : "") + format_value(difference, unit);
}

std::string format_precision(const analysis::Ratio& ratio, bool exact, std::string_view unit) {
  if (!exact) return format_interval(ratio);
  return ratio.after == ratio.before ? "" : format_difference(ratio.after - ratio.before, unit);
}

std::string format_attribution(const analysis::Attribution& attribution) {
  using analysis::Evidence;
  const analysis::Ratio ratio = attribution.ratio.value_or(analysis::Ratio());
  const std::string verdict =
      attribution.cause == analysis::Cause::kMachine ? "the machine's" : "unclear";
  switch (attribution.evidence) {
    case Evidence::kNone: return "";
    case Evidence::kDigests: return verdict + ": same tool and inputs";
    case Evidence::kControl:
      return attribution.blames_commit()
                 ? fmt::format("but the control moved too, {}", format_ratio(ratio))
                 : fmt::format("{}: the control moved {}", verdict, format_ratio(ratio));
    case Evidence::kTurns: break;
  }
  if (attribution.blames_commit()) return "confirmed in turns";
  const std::string interval = format_interval(ratio);
  return fmt::format("{}: {} in turns", verdict, interval.empty() ? format_ratio(ratio) : interval);
}

std::string format_doubt(const analysis::Comparison& comparison) {
  const analysis::Attribution& attribution = comparison.attribution;
  if (comparison.rounds > 0 && attribution.cause == analysis::Cause::kMachine) {
    return "measured in turns; the stored step is the machine's";
  }
  if (attribution.evidence != analysis::Evidence::kNone) return format_attribution(attribution);
  return !comparison.ratio.significant() && comparison.is_vague() ? "unclear" : "";
}

std::string format_phase(const analysis::MovedPhase& phase) {
  std::string text;
  for (const std::string& title : phase.path) text += (text.empty() ? "" : " > ") + title;
  return phase.has_children ? text + " (own time)" : text;
}

std::string format_commit(const history::Commit& commit) {
  return printable(history::short_hash(commit.hash) + (commit.title.empty() ? "" : " ") +
                   commit.title);
}

Style style_of(analysis::Direction direction) {
  return direction == analysis::Direction::kRegression ? Style::kRed : Style::kGreen;
}

std::string with_versions(const std::string& name, const std::string& before,
                          const std::string& after) {
  if (before.empty() && after.empty()) return name;
  if (before.empty() || after.empty() || before == after) {
    return name + " " + (after.empty() ? before : after);
  }
  return fmt::format("{} {} to {}", name, before, after);
}

std::vector<std::pair<std::string, std::string>> manifest_changes(
    std::vector<std::string> added, const std::vector<std::string>& removed) {
  std::vector<std::pair<std::string, std::string>> changes;
  std::vector<std::string> gone;
  for (const std::string& line : removed) {
    const std::string key = line.substr(0, line.find(' ') + 1);
    const bool is_single = key == "package " || key == "debuggable " ||
                           key.starts_with("version") || key.ends_with("SdkVersion ");
    const auto successor = std::ranges::find_if(
        added, [&](const std::string& other) { return other.starts_with(key); });
    if (is_single && successor != added.end()) {
      changes.emplace_back("changed", line + " to " + successor->substr(key.size()));
      added.erase(successor);
    } else {
      gone.push_back(line);
    }
  }
  for (const std::string& line : added) changes.emplace_back("added", line);
  for (const std::string& line : gone) changes.emplace_back("removed", line);
  return changes;
}

}  // namespace dexlab::cli
