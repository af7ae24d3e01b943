// How the bytes of a native library divide into sections.
#pragma once

#include <string>
#include <vector>

#include "support/bytes.h"

namespace dexlab::elf {

struct Section {
  std::string name;
  /// In the file, so none for .bss.
  int64_t bytes = 0;
};

bool has_elf_magic(Bytes bytes);

/// The sections that take room, then "(headers)" and what no section covers. They sum to the file's
/// length. Reads 32-bit and 64-bit files, and throws an Error on a damaged one.
std::vector<Section> read_sections(Bytes bytes, std::string_view origin);

}  // namespace dexlab::elf
