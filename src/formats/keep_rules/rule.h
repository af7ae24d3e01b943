// A rule that has a class specification, such as -keep.
#pragma once

#include <optional>

#include "formats/keep_rules/pattern.h"

namespace dexlab::keep_rules {

/// The bits are those of DEX's access flags.
struct AccessCondition {
  /// All that are required must be set, except that one of public, protected and private is enough.
  bool matches(uint32_t access) const;

  bool operator==(const AccessCondition&) const = default;

  uint32_t required = 0;
  uint32_t forbidden = 0;
};

/// What an -assume rule says of a result or an argument.
struct AssumedValue {
  enum class Kind : uint8_t { kBoolean, kNull, kNonNull, kRange, kString, kField };

  bool operator==(const AssumedValue&) const = default;

  Kind kind = Kind::kNull;
  /// The ends of a range, which it includes. Both are 0 or 1 for a boolean.
  int64_t min = 0;
  int64_t max = 0;
  /// A string's content, or a field's name with its class: "a.B.NAME".
  std::string text;
  /// For a field: it is also said not to be null.
  bool is_non_null = false;
};

struct MemberSpecification {
  /// The first three are `*`, `<fields>` and `<methods>`.
  enum class Kind : uint8_t { kAll, kAllFields, kAllMethods, kField, kMethod };

  bool operator==(const MemberSpecification&) const = default;

  Kind kind = Kind::kAll;
  std::vector<Pattern> annotations;
  AccessCondition access;
  /// Absent where a method is written without a return type.
  std::optional<Pattern> type;
  Pattern name;
  /// The list is `(...)`.
  bool takes_any_parameters = false;
  std::vector<Pattern> parameters;
  /// It is the `<init>()` that a -keep rule without members stands for.
  bool is_implicit = false;

  std::optional<AssumedValue> result;
  /// The arguments for which the assumption holds, each with its position.
  std::vector<std::pair<uint32_t, AssumedValue>> arguments;
};

struct ClassSpecification {
  enum class Kind : uint8_t { kClass, kInterface, kAnnotation, kEnum };

  bool operator==(const ClassSpecification&) const = default;

  std::vector<Pattern> annotations;
  AccessCondition access;
  Kind kind = Kind::kClass;
  bool is_kind_negated = false;
  PatternList names;
  /// After `extends` or `implements`, which mean the same.
  std::vector<Pattern> supertype_annotations;
  std::optional<Pattern> supertype;
  std::vector<MemberSpecification> members;
};

/// Calls `visit` with each pattern of a specification, in the order that numbers the wildcards.
template <typename Member, typename Visit>
void for_each_member_pattern(Member& member, const Visit& visit) {
  for (auto& pattern : member.annotations) visit(pattern);
  if (member.type) visit(*member.type);
  visit(member.name);
  for (auto& pattern : member.parameters) visit(pattern);
}

template <typename Specification, typename Visit>
void for_each_pattern(Specification& specification, const Visit& visit) {
  for (auto& pattern : specification.annotations) visit(pattern);
  for (auto& pattern : specification.names.patterns) visit(pattern);
  for (auto& pattern : specification.supertype_annotations) visit(pattern);
  if (specification.supertype) visit(*specification.supertype);
  for (auto& member : specification.members) for_each_member_pattern(member, visit);
}

/// The three -keep...names options are those without "names", with `allows_shrinking`.
enum class RuleKind : uint8_t {
  kKeep,
  kKeepClassMembers,
  kKeepClassesWithMembers,
  kCheckDiscard,
  kWhyAreYouKeeping,
  kWhyAreYouNotObfuscating,
  kIdentifierNameString,
  // The rest concern only optimisation.
  kAssumeNoSideEffects,
  kAssumeValues,
  kAlwaysInline,
  kWhyAreYouNotInlining,
  kCheckEnumUnboxed,
  kConvertCheckNotNull,
  kMaximumRemovedLogLevel,
};

struct Modifiers {
  bool operator==(const Modifiers&) const = default;

  bool allows_shrinking = false;
  bool allows_optimization = false;
  bool allows_obfuscation = false;
  /// Also set by allowobfuscation.
  bool allows_repackaging = false;
  bool allows_permitted_subclasses_removal = false;
  bool includes_descriptor_classes = false;
  /// Absent unless the rule says allow... or disallow...
  std::optional<bool> allows_access_modification;
  std::optional<bool> allows_final_modification;
};

struct Rule {
  bool is_keep() const { return kind <= RuleKind::kKeepClassesWithMembers; }

  /// For -if, the kind and the modifiers are those of the -keep rule that follows it.
  RuleKind kind = RuleKind::kKeep;
  Modifiers modifiers;
  /// The specification after -if.
  std::optional<ClassSpecification> condition;
  ClassSpecification target;
  /// How many wildcards its back-references can name; 0 if it has no back-reference.
  uint32_t capture_count = 0;
  /// For kMaximumRemovedLogLevel.
  int log_level = 0;

  /// A file, or "lib.jar!META-INF/proguard/lib.pro".
  std::string origin;
  /// Both count from 1.
  uint32_t line = 0;
  uint32_t column = 0;
  /// As it was written, which may take several lines.
  std::string text;
};

}  // namespace dexlab::keep_rules
