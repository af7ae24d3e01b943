// What each kind of rule matches of one class and the members that it declares or inherits.
#pragma once

#include "compiler/shrink/rules/class_index.h"
#include "compiler/shrink/rules/rule_matcher.h"
#include "compiler/shrink/rules/specification_matcher.h"

namespace dexlab::shrink {

/// What the rule's target asks of a class's members.
NeededMembers needed_members(const keep_rules::Rule& rule);
/// Whether it also matches classes outside the program.
bool reaches_libraries(const keep_rules::Rule& rule);
/// Whether it also matches the methods that override those of a class that it matches.
bool reaches_overrides(const keep_rules::Rule& rule);

/// One rule, to be tried on one class.
struct Trial {
  uint32_t rule = 0;
  dex::TypeId type{};
  /// Those of the condition, or null.
  const keep_rules::Captures* captures = nullptr;
  /// What fulfilled the condition, or null.
  const std::vector<Item>* condition = nullptr;
  /// The class's subtypes, if the rule reaches overrides.
  std::span<const uint32_t> subtypes = {};
};

/// Appends the matches. `classes` are those whose positions the trial's subtypes give.
void apply_rule(const Trial& trial, const keep_rules::Configuration& configuration,
                std::span<const dex::TypeId> classes, SpecificationMatcher& matcher,
                std::vector<Match>& matches);

}  // namespace dexlab::shrink
