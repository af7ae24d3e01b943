// The source file that the classes of a shrunk program name in stack traces.
#pragma once

#include "compiler/driver/compilation.h"

namespace dexlab::compiler {

/// Without a mapping nobody could restore the lines, so they stay.
bool needs_mapping(const Compilation& compilation);

/// Whether the build renames or optimises. If it does neither, lines keep their numbers.
bool may_renumber_lines(const Compilation& compilation);

/// The name for all classes, in which %MAP_ID and %MAP_HASH are yet to be filled in if
/// `is_template`.
struct SourceFileName {
  std::string text;
  bool is_template = false;

  /// Whether nothing is lost if a trace says "Unknown Source" instead.
  bool is_dispensable() const;
};

/// Nothing if each class keeps its own.
std::optional<SourceFileName> source_file_name(const Compilation& compilation, bool has_mapping);

}  // namespace dexlab::compiler
