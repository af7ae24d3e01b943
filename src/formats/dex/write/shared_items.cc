#include "formats/dex/write/shared_items.h"

#include "support/hash.h"

namespace dexlab::dex {

uint32_t SharedItems::find_or_keep(size_t start) {
  if (2 * size_t{count_} >= slots_.size()) grow();
  const Bytes item = out_.bytes().subspan(start);
  const auto hash = static_cast<uint32_t>(hash_bytes(item));
  for (size_t i = hash;; ++i) {
    Slot& slot = slots_[i & (slots_.size() - 1)];
    if (slot.size == 0) {
      slot = {hash, static_cast<uint32_t>(start), static_cast<uint32_t>(item.size())};
      ++count_;
      return start;
    }
    if (slot.hash == hash && slot.size == item.size() &&
        std::memcmp(out_.data() + slot.offset, item.data(), item.size()) == 0) {
      return slot.offset;
    }
  }
}

void SharedItems::grow() {
  const std::vector<Slot> old =
      std::exchange(slots_, std::vector<Slot>(slots_.empty() ? 16 : 4 * slots_.size()));
  const size_t mask = slots_.size() - 1;
  for (const Slot& slot : old) {
    if (slot.size == 0) continue;
    size_t i = slot.hash & mask;
    while (slots_[i].size != 0) i = (i + 1) & mask;
    slots_[i] = slot;
  }
}

}  // namespace dexlab::dex
