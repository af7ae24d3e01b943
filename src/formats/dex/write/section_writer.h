// Writes one DEX file, or one section of a container, but for its header and map.
#pragma once

#include "formats/dex/write/layout.h"
#include "support/crew.h"

namespace dexlab::dex {

struct SectionPlan {
  std::span<const CollectedClass> classes;
  /// The ids of the strings whose data goes first.
  std::span<const uint32_t> leading_strings;
  size_t header_size = sizeof(Header);
  /// Without them, the map has room for the two entries of the section that has them.
  bool with_strings = true;
  bool share_code = false;
};

struct Section {
  uint32_t offset = 0;
  uint32_t data_offset = 0;
  uint32_t map_offset = 0;
  uint32_t end = 0;
  std::vector<MapItem> map;
};

/// Appends the section to `out`. `scratch` has an item for each thread of the crew.
Section write_section(const SectionPlan& plan, const FileIndex& index, const Crew& crew,
                      std::span<Scratch> scratch, ByteBuffer& out, timing::Timing& timing);

}  // namespace dexlab::dex
