// Items that are all encoded before any is added to its section. The section's table is seldom in
// the processor's cache, and this way the waits for it overlap.
#pragma once

#include <vector>

#include "formats/dex/write/shared_section.h"
#include "support/byte_buffer.h"

namespace dexlab::dex {

class ItemBatch {
 public:
  void begin(SharedSection& section) {
    section_ = &section;
    bytes_.clear();
    items_.clear();
    taken_ = 0;
  }

  /// `write(ByteBuffer&)` appends an item.
  template <typename Write>
  void encode(Write write) {
    const size_t start = bytes_.size();
    write(bytes_);
    items_.push_back(
        {start, bytes_.size() - start, section_->expect(bytes_.bytes().subspan(start))});
  }

  /// Adds the items, one for each call, in the order in which they were encoded.
  const SharedItem* add_next(size_t part, Arena& arena) {
    const Item& item = items_[taken_++];
    return section_->add(part, bytes_.bytes().subspan(item.start, item.size), item.hash, arena);
  }

 private:
  struct Item {
    size_t start;
    size_t size;
    uint32_t hash;
  };

  SharedSection* section_ = nullptr;
  ByteBuffer bytes_;
  std::vector<Item> items_;
  size_t taken_ = 0;
};

}  // namespace dexlab::dex
