// What shrinking did, for those who write the mapping, the resources and the reports.
#pragma once

#include <vector>

#include "compiler/shrink/item.h"

namespace dexlab::shrink {

struct FieldOrigin {
  dex::FieldId id;
  dex::FieldId original;
};

/// A place in the input's source.
struct SourcePosition {
  static constexpr uint32_t kOutermost = ~0U;

  bool operator==(const SourcePosition&) const = default;

  /// kNone for code that the compiler wrote.
  dex::MethodId method;
  /// 0 if it is not known.
  uint32_t line;
  /// The position of the call that the code was inlined at.
  uint32_t caller = kOutermost;
};

struct MethodOrigin {
  dex::MethodId id;
  /// As desugaring left it, before renaming.
  dex::MethodId desugared;
  /// As a class file had it, maybe in another class; kNone if the compiler wrote the method.
  dex::MethodId original;
  /// Whether a rule or reflection needs it as it is.
  bool is_pinned = false;
  /// Unless this is empty, code was inlined, and line N of the method's table is position N - 1.
  std::vector<SourcePosition> positions;
};

struct ClassOrigin {
  dex::TypeId type;
  /// For a class that the compiler made, the name that it had before renaming.
  dex::TypeId original;
  /// That of the class file, or kNone.
  dex::StringId source_file;
  bool is_synthesized = false;
  /// Every member of the output's class, in its order.
  std::vector<FieldOrigin> fields;
  std::vector<MethodOrigin> methods;
};

struct RuleEffect {
  /// Whether it matched anything, with its condition fulfilled if it has one.
  bool has_matched = false;
  /// What the output would lose without this one rule, under the output's names. A class stands
  /// for its definition only; its members are listed too.
  std::vector<Item> kept_alone;
};

struct Outcome {
  /// Every class of the output, by original name.
  std::vector<ClassOrigin> classes;
  /// Of the input's classes, as far as their code may be in the output.
  std::vector<std::pair<dex::TypeId, dex::StringId>> source_files;
  /// Parallel to the configuration's rules. Empty unless a report on them is to be written.
  std::vector<RuleEffect> rules;
};

/// One file of META-INF/services, under the input's names.
struct Service {
  dex::TypeId type;
  std::vector<dex::TypeId> providers;
};

}  // namespace dexlab::shrink
