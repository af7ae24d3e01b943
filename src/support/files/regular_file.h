#pragma once

#include <string>

#include "support/platform/file.h"

namespace dexlab {

struct RegularFile {
  platform::File file;
  uint64_t size;
};

/// For reading. Throws an Error that names the path, also if it is a folder or a pipe.
RegularFile open_regular_file(const std::string& path);

}  // namespace dexlab
