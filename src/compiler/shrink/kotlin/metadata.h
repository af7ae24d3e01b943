// Kotlin's metadata, which describes each class a second time for kotlin-reflect. It names classes
// and members in strings, so it must follow what the shrinker removes and renames.
#pragma once

#include <optional>
#include <string>

#include "formats/dex/model/program.h"

namespace dexlab::shrink::kotlin {

constexpr std::string_view kMetadataType = "Lkotlin/Metadata;";

/// What became of the things that the input names. Each answer is the output's id, or kNone for
/// what was removed. It is asked from several threads.
class Fates {
 public:
  /// Never asked about an array or a primitive. What the program did not define answers itself.
  virtual dex::TypeId type(dex::TypeId original) const = 0;
  /// These two need not resolve: a member that its holder did not declare is kNone.
  virtual dex::FieldId field(dex::FieldId original) const = 0;
  virtual dex::MethodId method(dex::MethodId original) const = 0;

 protected:
  ~Fates() = default;
};

struct RewrittenMetadata {
  /// Its type and the names of its elements are as they were.
  std::optional<dex::Annotation> annotation;
  /// Why there is none, for a warning.
  std::string problem;
};

/// `holder` is the original type of the class that has the annotation. The result lives in `arena`.
RewrittenMetadata rewrite_metadata(const dex::Annotation& metadata, dex::TypeId holder,
                                   const Fates& fates, dex::Symbols& symbols, Arena& arena);

}  // namespace dexlab::shrink::kotlin
