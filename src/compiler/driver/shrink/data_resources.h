// The files of the inputs that are not code, on their way to the output of a compilation that
// shrinks.
#pragma once

#include "compiler/driver/compilation.h"

namespace dexlab::compiler {

struct DataResources {
  /// In the inputs' order.
  std::vector<classfile::DataFile> files;
  /// How many of them select_files() has seen.
  size_t selected = 0;
  /// The files that the rules' -print options name, which are no resources even in an input.
  std::vector<std::string> printed_paths;
};

struct OutputResource {
  bool is_directory() const { return name.ends_with('/'); }
  /// What messages call it.
  std::string origin() const { return source != nullptr ? source->origin() : name; }
  Bytes load(Arena& arena) const {
    return source != nullptr ? source->load(arena) : as_bytes(content);
  }

  std::string name;
  /// The file whose bytes it has, or null if it has `content`.
  const classfile::DataFile* source = nullptr;
  std::string content;
};

/// What the output gets, each name once. Empty unless the compilation writes data resources.
std::vector<OutputResource> output_resources(Compilation& compilation);

}  // namespace dexlab::compiler
