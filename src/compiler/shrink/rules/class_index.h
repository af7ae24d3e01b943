// Finds the few classes that a specification may match, so that rules are not tried on every class.
// Each index is built only when it has become cheaper than doing without.
#pragma once

#include <array>
#include <memory>

#include "compiler/program/hierarchy.h"
#include "compiler/shrink/rules/name_index.h"
#include "formats/keep_rules/rule.h"
#include "support/crew.h"

namespace dexlab::shrink {

/// Positions of classes in the index: the union of some lists, or else all of them.
struct Candidates {
  static Candidates all(size_t count) { return {.size = count, .is_all = true}; }

  void add(std::span<const uint32_t> list);
  /// Ascending, each once.
  std::vector<uint32_t> positions() const;

  std::vector<std::span<const uint32_t>> lists = {};
  /// A class counts once for each list that has it.
  size_t size = 0;
  bool is_all = false;
};

/// What a class must have of a specification's members for the rule to have any effect.
enum class NeededMembers : uint8_t { kNone, kAllDeclared, kAnyVisible };

/// For one thread at a time, though it uses others itself.
class ClassIndex {
 public:
  /// Borrows the hierarchy and the symbols.
  ClassIndex(std::vector<dex::TypeId> classes, const program::Hierarchy& hierarchy,
             dex::Symbols& symbols, const Crew& crew);
  ~ClassIndex();

  std::span<const dex::TypeId> classes() const { return classes_; }
  NameIndex& names();
  /// The classes that extend or implement it, directly or not.
  std::span<const uint32_t> subtypes_of(dex::TypeId type);

  /// A back-reference stands for its capture, or for anything if it has none.
  Candidates candidates(const keep_rules::ClassSpecification& specification, NeededMembers needed,
                        const keep_rules::Captures& captures);

 private:
  /// The names other than its own by which a class can be found.
  enum class Feature : uint8_t { kSupertype, kAnnotation, kMemberName, kMemberType, kCount };
  struct FeatureIndex;
  class Query;

  FeatureIndex& index_of(Feature feature);
  void collect(Feature feature, dex::TypeId type, Arena& scratch,
               std::vector<dex::StringId>& names) const;

  std::vector<dex::TypeId> classes_;
  const program::Hierarchy& hierarchy_;
  dex::Symbols& symbols_;
  const Crew crew_;
  std::unique_ptr<NameIndex> names_;
  std::array<std::unique_ptr<FeatureIndex>, dex::raw(Feature::kCount)> features_;
  /// For each index that is not built: the candidates that it could have narrowed down.
  std::array<size_t, dex::raw(Feature::kCount)> unnarrowed_{};
};

}  // namespace dexlab::shrink
