// A hash map from ids to small values, in an arena. It cannot be iterated, so the order of ids
// cannot reach the output.
#pragma once

#include "support/arena.h"
#include "support/hash.h"

namespace dexlab::desugar {

/// Zero is not a key.
template <typename Value>
class ArenaMap {
 public:
  /// Valid until the next insertion.
  Value* find(uint64_t key) const {
    if (count_ == 0) return nullptr;
    Slot& slot = slot_of(key);
    return slot.key == 0 ? nullptr : &slot.value;
  }

  /// Whether the key is new. An old key keeps its value.
  bool insert(Arena& arena, uint64_t key, const Value& value = {}) {
    if (2 * count_ >= slots_.size()) grow(arena);
    Slot& slot = slot_of(key);
    if (slot.key != 0) return false;
    slot = {key, value};
    ++count_;
    return true;
  }

 private:
  struct Slot {
    uint64_t key;
    Value value;
  };

  Slot& slot_of(uint64_t key) const {
    for (size_t i = hash_words(key >> 32, key) >> 32;; ++i) {
      Slot& slot = slots_[i & (slots_.size() - 1)];
      if (slot.key == key || slot.key == 0) return slot;
    }
  }

  void grow(Arena& arena) {
    const std::span<Slot> old = slots_;
    slots_ = arena.array<Slot>(old.empty() ? 16 : 4 * old.size());
    for (const Slot& slot : old) {
      if (slot.key != 0) slot_of(slot.key) = slot;
    }
  }

  std::span<Slot> slots_;
  size_t count_ = 0;
};

using ArenaSet = ArenaMap<bool>;

}  // namespace dexlab::desugar
