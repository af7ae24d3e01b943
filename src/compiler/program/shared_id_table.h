// Keeps a small value for each symbol, for all threads and without a lock. Every reference in the
// program is looked up in such tables, so they are plain arrays: with a byte for each symbol, one
// stays in the processor's cache.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>

#include "support/platform/memory.h"

namespace dexlab::program {

/// `Value` is a number or an enumeration. Zero means that none was put.
template <typename Id, typename Value>
class SharedIdTable {
 public:
  SharedIdTable() = default;
  SharedIdTable(const SharedIdTable&) = delete;
  SharedIdTable& operator=(const SharedIdTable&) = delete;
  ~SharedIdTable() {
    platform::free_zeros(first_, kFirstCount * sizeof(Value));
    for (size_t i = 0; i < later_.size(); ++i) {
      if (later_[i] != nullptr) platform::free_zeros(later_[i], (kFirstCount << i) * sizeof(Value));
    }
  }

  Value find(Id id) const { return slot_of(id).load(std::memory_order_acquire); }
  void put(Id id, Value value) const { slot_of(id).store(value, std::memory_order_release); }

  /// Two threads may both run `compute()`, so it must depend on the id alone.
  template <typename Compute>
  Value get(Id id, Compute compute) const {
    const Value known = find(id);
    return known != Value{} ? known : fill(id, compute);
  }

 private:
  static constexpr int kFirstBits = 18;
  static constexpr size_t kFirstCount = size_t{1} << kFirstBits;

  static Value* zeros(size_t count) {
    return static_cast<Value*>(platform::allocate_zeros(count * sizeof(Value)));
  }

  std::atomic_ref<Value> slot_of(Id id) const {
    const auto index = static_cast<uint32_t>(id);
    return std::atomic_ref(index < kFirstCount ? first_[index] : later_slot(index));
  }

  [[gnu::noinline]] Value& later_slot(uint32_t index) const {
    const size_t count = std::bit_floor(index);
    std::atomic<Value*>& segment = later_[std::countr_zero(count) - kFirstBits];
    if (segment.load() == nullptr) {
      Value* fresh = zeros(count);
      Value* none = nullptr;
      if (!segment.compare_exchange_strong(none, fresh))
        platform::free_zeros(fresh, count * sizeof(Value));
    }
    return segment.load()[index - count];
  }

  template <typename Compute>
  [[gnu::noinline]] Value fill(Id id, Compute compute) const {
    const Value value = compute();
    put(id, value);
    return value;
  }

  Value* const first_ = zeros(kFirstCount);
  /// Values never move: each further segment is as long as all before it, and is made on demand.
  mutable std::array<std::atomic<Value*>, 32 - kFirstBits> later_{};
};

}  // namespace dexlab::program
