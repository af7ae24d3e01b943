// Remembers a number for each symbol, for all threads and without a lock. Symbols may push each
// other out, so the number must be one that can be worked out again.
#pragma once

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>
#include <optional>

namespace dexlab::program {

template <typename Id>
class IdCache {
 public:
  IdCache() {
    if (!slots_) throw std::bad_alloc();
  }

  /// The id must not be kNone.
  std::optional<uint32_t> find(Id id) const {
    const uint64_t slot = slot_of(id).load(std::memory_order_relaxed);
    return slot >> 32 == static_cast<uint32_t>(id) ? std::optional<uint32_t>(slot) : std::nullopt;
  }

  void put(Id id, uint32_t number) const {
    slot_of(id).store(static_cast<uint64_t>(id) << 32 | number, std::memory_order_relaxed);
  }

 private:
  static constexpr size_t kSlots = 1 << 16;

  std::atomic_ref<uint64_t> slot_of(Id id) const {
    return std::atomic_ref(slots_.get()[static_cast<uint32_t>(id) % kSlots]);
  }

  /// With calloc, a small compile pays only for the pages that it touches.
  std::unique_ptr<uint64_t, decltype(&std::free)> slots_{
      static_cast<uint64_t*>(std::calloc(kSlots, sizeof(uint64_t))), std::free};
};

}  // namespace dexlab::program
