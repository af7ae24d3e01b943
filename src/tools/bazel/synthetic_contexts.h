// The map by which rules_android's sharder keeps the helpers that Google's Desugar made in one DEX
// file with the classes that they were made for, their contexts.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "support/bytes.h"

namespace dexlab::bazel {

constexpr std::string_view kSyntheticContextsEntry = "META-INF/metadata/synthetic-contexts.map";

struct JarClass {
  /// As in "a/b/C", in UTF-8.
  std::string name;
  bool is_d8_helper = false;
};

/// Whether a synthetic class's file has the attribute that D8 gives its helpers.
bool has_d8_helper_attribute(Bytes class_file);

/// A line "helper;context" for each helper, in the order of `classes`. The sharder would lose a
/// helper whose context is absent or is a helper too, so no line names such a context.
std::string synthetic_contexts_map(std::span<const JarClass> classes);

}  // namespace dexlab::bazel
