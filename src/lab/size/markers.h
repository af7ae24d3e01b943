// The strings by which compilers sign a DEX file: ~~D8{"min-api":21,"version":"9.4.17"}.
#pragma once

#include <string>
#include <vector>

#include "formats/dex/read/file.h"

namespace dexlab::size {

inline constexpr std::string_view kMarkerPrefix = "~~";

/// What a marker does not state is empty or 0.
struct Marker {
  std::string text;
  std::string tool;
  std::string version;
  std::string mode;
  int min_api = 0;
  /// The pg_map_id of the mapping that R8 wrote with this file.
  std::string map_id;
};

/// A merged file keeps the markers of its inputs, so there can be several.
std::vector<Marker> read_markers(const dex::DexFile& file);

}  // namespace dexlab::size
