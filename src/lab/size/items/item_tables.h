// The two look-ups that attribution makes a million times. General hash maps spend that time on
// cache misses: the first table keeps neighbours together, and the second can be prefetched.
#pragma once

#include <bit>

#include "lab/size/items/item_graph.h"

namespace dexlab::size {

inline constexpr uint32_t kAbsent = ~uint32_t{0};

/// The items of a file by offset. Items are mostly asked for in the order that they lie in.
class ItemsByOffset {
 public:
  explicit ItemsByOffset(size_t file_size) : heads_((file_size / kBucket) + 1, kAbsent) {
    entries_.reserve(file_size / kBucket);
  }

  ItemId find(dex::ItemType type, uint32_t offset) const {
    if (offset / kBucket >= heads_.size()) return kAbsent;
    for (uint32_t i = heads_[offset / kBucket]; i != kAbsent; i = entries_[i].next) {
      if (entries_[i].rest == offset % kBucket && entries_[i].type == type) return entries_[i].item;
    }
    return kAbsent;
  }

  /// `offset` is inside the file.
  void add(dex::ItemType type, uint32_t offset, ItemId item) {
    uint32_t& head = heads_[offset / kBucket];
    entries_.push_back({item, head, type, static_cast<uint16_t>(offset % kBucket)});
    head = entries_.size() - 1;
  }

 private:
  static constexpr uint32_t kBucket = 32;

  struct Entry {
    ItemId item;
    uint32_t next;
    dex::ItemType type;
    uint16_t rest;
  };

  LargeVector<uint32_t> heads_;
  LargeVector<Entry> entries_;
};

/// Numbers by Item::identity, for at most as many identities as were announced.
class NumbersByIdentity {
 public:
  explicit NumbersByIdentity(size_t most) : slots_(most + (most / 4) + 1) {}

  void prefetch(uint64_t identity) const { __builtin_prefetch(&slots_[home(identity)], 1); }

  /// The number that the identity has, which is `number` if it is new.
  uint32_t find_or_add(uint64_t identity, uint32_t number) {
    const auto halves = std::bit_cast<std::array<uint32_t, 2>>(identity);
    size_t i = home(identity);
    while (slots_[i].number != kAbsent && slots_[i].identity != halves) {
      if (++i == slots_.size()) i = 0;
    }
    if (slots_[i].number == kAbsent) slots_[i] = {halves, number};
    return slots_[i].number;
  }

 private:
  struct Slot {
    std::array<uint32_t, 2> identity{};  // In halves, so that a slot needs no padding.
    uint32_t number = kAbsent;
  };

  size_t home(uint64_t identity) const { return ((identity >> 32) * slots_.size()) >> 32; }

  LargeVector<Slot> slots_;
};

}  // namespace dexlab::size
