// Reads rule files into a configuration, one after another. A mistake throws an Error that begins
// "file:line:column: ".
#pragma once

#include "formats/keep_rules/configuration.h"

namespace dexlab::keep_rules {

struct Source {
  /// The content as it was saved; a byte-order mark is skipped.
  std::string_view text;
  /// A file, or "lib.jar!META-INF/proguard/lib.pro".
  std::string origin;
  /// What relative paths start from. Empty for the working directory.
  std::string base_directory = {};
  /// Rules that came inside a library. They may name no file: an option that would read one is an
  /// error, and one that would write one is ignored with a warning.
  bool is_consumer_rules = false;
};

/// Adds the source, and then the files that it includes.
void parse(const Source& source, Configuration& configuration);
/// The same for a file, which becomes one of `files_read`.
void parse_file(const std::string& path, Configuration& configuration);

/// After the last source, refuses options that contradict each other.
void check_consistency(const Configuration& configuration);

}  // namespace dexlab::keep_rules
