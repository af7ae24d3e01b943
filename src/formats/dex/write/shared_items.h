// A run of items in a buffer, in which equal items are written once.
#pragma once

#include <vector>

#include "support/byte_buffer.h"

namespace dexlab::dex {

class SharedItems {
 public:
  explicit SharedItems(ByteBuffer& out, size_t alignment = 1) : out_(out), alignment_(alignment) {}

  /// Lets `write` append an item, takes it back if an equal one is there, and returns the offset.
  template <typename Write>
  uint32_t add(Write write) {
    const size_t before = out_.size();
    out_.align(alignment_);
    const size_t start = out_.size();
    write();
    const uint32_t offset = find_or_keep(start);
    if (offset != start) out_.truncate(before);
    return offset;
  }

  /// The number of distinct items.
  uint32_t count() const { return count_; }

 private:
  struct Slot {
    uint32_t hash;
    uint32_t offset;
    /// 0 in a free slot: no item is empty.
    uint32_t size;
  };

  uint32_t find_or_keep(size_t start);
  void grow();

  ByteBuffer& out_;
  size_t alignment_;
  std::vector<Slot> slots_;
  uint32_t count_ = 0;
};

}  // namespace dexlab::dex
