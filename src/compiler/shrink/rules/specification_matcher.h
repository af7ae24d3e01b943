// Whether one class or member fits a specification.
#pragma once

#include <string>
#include <unordered_map>

#include "compiler/program/hierarchy.h"
#include "formats/keep_rules/rule.h"

namespace dexlab::shrink {

/// Each thread needs its own. Captures borrow from it, and may be null where a rule has none.
class SpecificationMatcher {
 public:
  using Captures = keep_rules::Captures;

  /// Borrows the hierarchy.
  explicit SpecificationMatcher(const program::Hierarchy& hierarchy)
      : hierarchy_(hierarchy), symbols_(hierarchy.symbols()) {}

  const program::Hierarchy& hierarchy() const { return hierarchy_; }

  /// All but the members. A class that is missing matches nothing.
  bool matches(const keep_rules::ClassSpecification& specification, dex::TypeId type,
               Captures* captures);

  /// The class with its members, and their annotations too if the specification may match one.
  classfile::Definition read_members(const keep_rules::ClassSpecification& specification,
                                     dex::TypeId type) const;
  bool matches(const keep_rules::MemberSpecification& specification, const classfile::Field& field,
               Captures* captures);
  bool matches(const keep_rules::MemberSpecification& specification,
               const classfile::Method& method, Captures* captures);

 private:
  using Patterns = std::span<const keep_rules::Pattern>;

  bool matches_supertype(const keep_rules::ClassSpecification& specification, dex::TypeId type,
                         Captures* captures);
  bool is_annotated(Patterns patterns, const classfile::Class& header, Captures* captures);
  bool has_all(Patterns patterns, const ArenaVector<dex::Annotation>& annotations,
               Captures* captures);
  bool matches_name(const keep_rules::Pattern& pattern, dex::StringId name, Captures* captures);
  std::string_view name_of(dex::TypeId type);

  const program::Hierarchy& hierarchy_;
  const dex::Symbols& symbols_;
  std::unordered_map<dex::TypeId, std::string> type_names_;
  /// Those few whose UTF-8 differs from what the symbols hold.
  std::unordered_map<dex::StringId, std::string> member_names_;
};

}  // namespace dexlab::shrink
