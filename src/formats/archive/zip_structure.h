// The bytes of a zip archive that are no entry's content.
#pragma once

#include <optional>

#include "formats/archive/zip_reader.h"

namespace dexlab {

/// Each member has all the bytes of its kind, joined.
struct ZipStructure {
  /// Local headers, with their names and data descriptors.
  std::string headers;
  /// The central directory and all that follows it.
  std::string directory;
  /// An APK's signatures of scheme 2 and later.
  std::string signing_block;
  /// Extra fields, which is where tools put alignment, and any gap between entries.
  std::string padding;
};

/// `archive` was read from `bytes`. Empty if a local header is damaged, or entries overlap.
std::optional<ZipStructure> read_structure(const ZipReader& archive, Bytes bytes);

/// What the bytes would take deflated, or their own length if that is less.
int64_t deflated_size(Bytes bytes);

}  // namespace dexlab
