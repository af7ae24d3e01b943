#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "support/files/files.h"
#include "testing/paths.h"

namespace dexlab::compiler {

/// Contents by relative path.
using Files = std::map<std::string, std::string>;

inline Files files_in(const std::filesystem::path& folder) {
  Files files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) {
      files[entry.path().lexically_relative(folder)] = read_file(entry.path());
    }
  }
  return files;
}

/// The class files of fixtures/Shapes.java.
inline std::filesystem::path fixture_classes() {
  return testing::program_path("dexlab-d8").parent_path().parent_path() / "tests/driver/classes";
}

}  // namespace dexlab::compiler
