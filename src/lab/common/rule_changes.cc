#include "lab/common/rule_changes.h"

#include <algorithm>
#include <map>

namespace dexlab {
namespace {

/// No rule holds it, as it would begin a comment.
constexpr std::string_view kSeparator = " # ";

/// Each text once, at the place where it keeps most.
std::map<std::string, RuleSize> by_text(std::span<const RuleSize> rules) {
  std::map<std::string, RuleSize> found;
  for (const RuleSize& rule : rules) {
    RuleSize& known = found.try_emplace(rule.rule, rule).first->second;
    if (rule.bytes > known.bytes) known = rule;
  }
  return found;
}

}  // namespace

std::string RuleSize::name() const { return std::string(rule).append(kSeparator).append(place); }

RuleSize RuleSize::named(std::string_view name, int64_t bytes) {
  const size_t end = std::min(name.find(kSeparator), name.size());
  return {std::string(name.substr(0, end)),
          std::string(name.substr(std::min(end + kSeparator.size(), name.size()))), bytes};
}

std::string_view RuleChange::status() const {
  if (is_added) return "added";
  return is_removed ? "removed" : "changed";
}

std::vector<RuleChange> compare_rules(std::span<const RuleSize> before,
                                      std::span<const RuleSize> after) {
  std::map<std::string, RuleSize> old_rules = by_text(before);
  std::vector<RuleChange> changes;
  for (const auto& [text, rule] : by_text(after)) {
    const auto old = old_rules.extract(text);
    changes.push_back({text, rule.place, old ? old.mapped().bytes : 0, rule.bytes, old.empty()});
  }
  for (const auto& [text, rule] : old_rules) {
    changes.push_back(
        {.rule = text, .place = rule.place, .before = rule.bytes, .is_removed = true});
  }
  std::erase_if(changes, [](const RuleChange& change) { return change.growth() == 0; });
  std::ranges::stable_sort(changes, {}, [](auto& change) { return -std::abs(change.growth()); });
  return changes;
}

}  // namespace dexlab
