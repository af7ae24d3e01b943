#include "formats/dex/model/debug_info.h"

namespace dexlab::dex {

void DebugInfoBuilder::index(IndexKind kind, uint32_t id) {
  if (id != 0) {
    relocations_.push_back(
        Relocation{.position = static_cast<uint32_t>(bytes_.size()), .kind = kind, .id = id});
  }
  bytes_.u8(0);
}

void DebugInfoBuilder::advance_to(uint32_t address) {
  if (address == address_) return;
  bytes_.u8(kDebugAdvancePc);
  bytes_.uleb128(address - address_);
  address_ = address;
}

void DebugInfoBuilder::position(uint32_t address, int32_t line_change) {
  if (line_change < kDebugLineBase || line_change >= kDebugLineBase + kDebugLineRange) {
    bytes_.u8(kDebugAdvanceLine);
    bytes_.sleb128(line_change);
    line_change = 0;
  }
  const uint32_t in_place = kDebugFirstSpecial + line_change - kDebugLineBase;
  if (address - address_ > (0xff - in_place) / kDebugLineRange) advance_to(address);
  bytes_.u8(in_place + ((address - address_) * kDebugLineRange));
  address_ = address;
}

DebugInfo DebugInfoBuilder::finish(Arena& arena) {
  const DebugInfo info{arena.copy(bytes_.bytes()), arena.copy(relocations_)};
  clear();
  return info;
}

void DebugInfoBuilder::clear() {
  bytes_.clear();
  relocations_.clear();
  address_ = 0;
}

}  // namespace dexlab::dex
