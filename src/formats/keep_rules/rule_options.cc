#include "formats/keep_rules/rule_options.h"

#include <algorithm>

#include "formats/keep_rules/specifications.h"
#include "support/error.h"

namespace dexlab::keep_rules {
namespace {

using enum RuleKind;

struct RuleOption {
  std::string_view name;
  RuleKind kind;
  bool allows_shrinking = false;
};

constexpr RuleOption kRuleOptions[] = {
    {"keep", kKeep},
    {"keepnames", kKeep, true},
    {"keepclassmembers", kKeepClassMembers},
    {"keepclassmembernames", kKeepClassMembers, true},
    {"keepclasseswithmembers", kKeepClassesWithMembers},
    {"keepclasseswithmembernames", kKeepClassesWithMembers, true},
    {"checkdiscard", kCheckDiscard},
    {"whyareyoukeeping", kWhyAreYouKeeping},
    {"whyareyounotobfuscating", kWhyAreYouNotObfuscating},
    {"identifiernamestring", kIdentifierNameString},
    {"assumenosideeffects", kAssumeNoSideEffects},
    {"assumevalues", kAssumeValues},
    {"alwaysinline", kAlwaysInline},
    {"whyareyounotinlining", kWhyAreYouNotInlining},
    {"checkenumunboxed", kCheckEnumUnboxed},
    {"convertchecknotnull", kConvertCheckNotNull},
};

const RuleOption* find_option(std::string_view name) {
  const auto* found = std::ranges::find(kRuleOptions, name, &RuleOption::name);
  return found == std::end(kRuleOptions) ? nullptr : found;
}

bool apply_modifier(std::string_view word, Modifiers& modifiers) {
  if (word == "allowshrinking") {
    modifiers.allows_shrinking = true;
  } else if (word == "allowoptimization") {
    modifiers.allows_optimization = true;
  } else if (word == "allowobfuscation") {
    modifiers.allows_obfuscation = modifiers.allows_repackaging = true;
  } else if (word == "allowrepackage") {
    modifiers.allows_repackaging = true;
  } else if (word == "allowpermittedsubclassesremoval") {
    modifiers.allows_permitted_subclasses_removal = true;
  } else if (word == "includedescriptorclasses") {
    modifiers.includes_descriptor_classes = true;
  } else if (word == "allowaccessmodification" || word == "disallowaccessmodification") {
    modifiers.allows_access_modification = word.starts_with("allow");
  } else if (word == "allowfinalmodification" || word == "disallowfinalmodification") {
    modifiers.allows_final_modification = word.starts_with("allow");
  } else {
    return word == "includecode" || word == "disallowcodereplacement";
  }
  return true;
}

void read_modifiers(Scanner& scanner, Modifiers& modifiers) {
  constexpr std::string_view kStartsOfSpecifications[] = {"",       "class", "interface", "enum",
                                                          "public", "final", "abstract"};
  while (scanner.accept(",")) {
    const size_t before = scanner.end();
    const size_t offset = scanner.start();
    const std::string_view word = read_option_name(scanner);
    if (apply_modifier(word, modifiers)) continue;
    // R8 lets a comma too many pass, so libraries have such rules.
    if (std::ranges::count(kStartsOfSpecifications, word) == 0) {
      scanner.fail_at(offset, fmt::format("unknown modifier {}", word));
    }
    scanner.rewind(before);
  }
}

Rule read_unconditional(const RuleOption& option, Scanner& scanner) {
  Rule rule;
  rule.kind = option.kind;
  rule.modifiers.allows_shrinking = option.allows_shrinking;
  if (rule.is_keep()) read_modifiers(scanner, rule.modifiers);
  rule.target = read_class_specification(
      scanner, rule.kind == kAssumeNoSideEffects || rule.kind == kAssumeValues);
  if (rule.target.members.empty() && (rule.kind == kKeep || rule.kind == kKeepClassMembers)) {
    MemberSpecification& constructor = rule.target.members.emplace_back();
    constructor.kind = MemberSpecification::Kind::kMethod;
    constructor.name = Pattern::of("<init>", Pattern::Subject::kMember);
    constructor.is_implicit = true;
  }
  return rule;
}

Rule read_conditional(Scanner& scanner, size_t offset) {
  ClassSpecification condition = read_class_specification(scanner);
  const size_t before = scanner.end();
  const RuleOption* option = scanner.accept("-") ? find_option(read_option_name(scanner)) : nullptr;
  if (option == nullptr || option->kind > kKeepClassesWithMembers) {
    scanner.rewind(before);
    scanner.fail_expected("a -keep rule after the -if");
  }
  Rule rule = read_unconditional(*option, scanner);
  rule.condition = std::move(condition);
  link_back_references(rule, scanner, offset);
  return rule;
}

}  // namespace

std::string_view read_option_name(Scanner& scanner) {
  return scanner.take([](char byte) { return byte != '-' && is_name_byte(byte); });
}

std::optional<Rule> read_rule(std::string_view option, Scanner& scanner, size_t offset) {
  if (option == "if") return read_conditional(scanner, offset);
  const RuleOption* found = find_option(option);
  if (found == nullptr) return std::nullopt;
  return read_unconditional(*found, scanner);
}

}  // namespace dexlab::keep_rules
