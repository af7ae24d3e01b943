// Names with wildcards, as rules write them. Types are named as in Java: "a.B$C", "int[]".
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace dexlab::keep_rules {

/// What each wildcard of a rule has matched so far, in the order in which the rule numbers them.
/// The views borrow from the names that were matched; one without data has matched nothing.
using Captures = std::vector<std::string_view>;

struct Pattern {
  enum class Subject : uint8_t { kClass, kType, kMember };

  static constexpr size_t kMaxWildcards = 64;

  /// `text` has at most kMaxWildcards wildcards.
  static Pattern of(std::string_view text, Subject subject);

  /// Negation is left to the caller. `captures` supplies back-references, and receives what the
  /// wildcards match if it has room for them.
  bool matches(std::string_view name, Captures* captures = nullptr) const;
  /// The texts before, between and after its wildcards and back-references. Some may be empty.
  std::vector<std::string_view> literals() const;
  /// The first of those, which every name that matches begins with.
  std::string_view prefix() const;
  /// It is `*`, `**` or `***` alone, which all take any class, whatever its package.
  bool takes_any_class() const;

  /// Its wildcards, up to the first back-reference; those after one have no number.
  uint32_t numbered_wildcards() const;
  /// The position among the rule's wildcards that each back-reference names.
  std::vector<uint32_t> back_references() const;
  /// With the captured text in place of each back-reference, or `***` where there is none yet.
  /// The result is for looking names up by its literals, not for matching.
  Pattern resolved(const Captures& captures) const;

  bool operator==(const Pattern&) const = default;

  /// Without a leading '!'.
  std::string text;
  Subject subject = Subject::kClass;
  bool is_negated = false;
  /// It has no wildcard and no back-reference.
  bool is_exact = true;
  bool has_back_reference = false;
  /// The position of its first wildcard among the rule's.
  uint32_t first_wildcard = 0;
};

/// The first pattern that matches decides. If none does, the name passes if the last is negated.
struct PatternList {
  bool matches(std::string_view name, Captures* captures = nullptr) const;

  bool operator==(const PatternList&) const = default;

  std::vector<Pattern> patterns;
};

}  // namespace dexlab::keep_rules
