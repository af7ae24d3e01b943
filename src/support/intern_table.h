// A set that gives each distinct entry a small 32-bit id, for use from many threads at once.
// Ids depend on scheduling, so they must never decide the order of any output.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <memory>
#include <mutex>
#include <vector>

#include "support/pages.h"
#include "support/spin_lock.h"
#include "support/thread_shelf.h"

namespace dexlab {

/// Finding an entry takes no lock and writes nothing. Adding one writes only one word that other
/// threads use: each thread has a lock and a block of ids of its own, and only growing takes all
/// those locks. An id that is left over in a block has a default entry.
template <typename Entry>
class InternTable {
 public:
  /// Id 0 is taken by a default entry, so that it can mean "none".
  InternTable() {
    grow_to(4 * kBlock);
    new (entries_) Entry();
  }

  /// More than the highest id.
  uint32_t size() const { return size_.load(std::memory_order_relaxed); }

  /// The reference stays valid while the table grows.
  const Entry& operator[](uint32_t id) const {
    return entries_.load(std::memory_order_acquire)[id];
  }

  /// Makes room for this many ids in all. Threads wait while the table grows, so a guess helps.
  void reserve(size_t count) {
    std::array<std::unique_lock<SpinLock>, kThreadShelves> locks;
    for (size_t i = 0; i < locks.size(); ++i) locks[i] = std::unique_lock(writers_[i].lock);
    if (count > capacity_) grow_to(std::bit_ceil(count));
  }

  /// Starts to fetch what a search for this hash will read first.
  void prefetch(uint64_t hash) const {
    const Slots slots = Slots::unpack(slots_.load(std::memory_order_relaxed));
    __builtin_prefetch(&slots.items[short_hash(hash) & slots.mask]);
  }

  /// The id of the entry that `matches`, or 0.
  template <typename Matches>
  [[gnu::always_inline]] uint32_t find(uint64_t hash, Matches matches) const {
    const Slots slots = Slots::unpack(slots_.load(std::memory_order_acquire));
    for (uint32_t i = short_hash(hash);; ++i) {
      const uint32_t slot = slots.at(i).load(std::memory_order_acquire);
      if (slot == 0 ||
          (slots.may_hold(slot, short_hash(hash)) && matches((*this)[slot & slots.mask])))
        return slot & slots.mask;
    }
  }

  /// The id of the entry that `matches`, or else of a new one, `make()`.
  template <typename Matches, typename Make>
  uint32_t intern(uint64_t hash, Matches matches, Make make) {
    const uint32_t id = find(hash, matches);
    return id != 0 ? id : add(hash, matches, make);
  }

  /// As intern(), for when find() has just failed. Two threads may both run `make`, and then one
  /// result is dropped.
  template <typename Matches, typename Make>
  [[gnu::noinline]] uint32_t add(uint64_t hash, Matches matches, Make make) {
    const Entry entry = make();
    Writer& writer = writers_[this_thread_shelf()];
    std::unique_lock<SpinLock> lock(writer.lock);
    if (writer.next == writer.end) take_block(writer, lock);
    Entry* const entries = entries_.load(std::memory_order_relaxed);
    entries[writer.next] = entry;
    const Slots slots = Slots::unpack(slots_.load(std::memory_order_relaxed));
    for (uint32_t i = short_hash(hash);; ++i) {
      uint32_t slot = slots.at(i).load(std::memory_order_acquire);
      if (slot == 0 && slots.at(i).compare_exchange_strong(
                           slot, slots.slot_for(short_hash(hash), writer.next))) {
        hashes_[writer.next] = short_hash(hash);
        return writer.next++;
      }
      if (slots.may_hold(slot, short_hash(hash)) && matches(entries[slot & slots.mask])) {
        entries[writer.next] = Entry();
        return slot & slots.mask;
      }
    }
  }

 private:
  static constexpr uint32_t kBlock = 64;

  /// Never 0, which marks an id that is not in use.
  static uint32_t short_hash(uint64_t hash) { return (hash >> 32) | 1U << 31; }

  /// Open addressing, at most half full. A slot is zero, or has an id in the bits of the mask and
  /// the rest of the hash above it.
  struct Slots {
    uint32_t* items;
    uint32_t mask;

    // The size rides in the pointer's unused top byte, so that readers get both in one load.
    uint64_t pack() const {
      return reinterpret_cast<uint64_t>(items) | uint64_t(std::popcount(mask)) << 56;
    }
    static Slots unpack(uint64_t packed) {
      return {reinterpret_cast<uint32_t*>(packed << 8 >> 8), (uint32_t{1} << (packed >> 56)) - 1};
    }
    std::atomic_ref<uint32_t> at(uint32_t position) const {
      return std::atomic_ref(items[position & mask]);
    }
    uint32_t slot_for(uint32_t hash, uint32_t id) const { return (hash & ~mask) | id; }
    bool may_hold(uint32_t slot, uint32_t hash) const { return (slot ^ hash) <= mask; }
  };

  struct alignas(64) Writer {
    SpinLock lock;
    /// Its unused ids.
    uint32_t next = 0;
    uint32_t end = 0;
  };

  [[gnu::noinline]] void take_block(Writer& writer, std::unique_lock<SpinLock>& lock) {
    for (uint32_t first = size(); writer.next == writer.end;) {
      if (first + kBlock > capacity_) {
        const size_t wanted = capacity_ * (capacity_ < (1 << 14) ? 4 : 2);
        lock.unlock();
        reserve(wanted);
        lock.lock();
        first = size();
      } else if (size_.compare_exchange_weak(first, first + kBlock, std::memory_order_relaxed)) {
        std::uninitialized_value_construct_n(entries_.load() + first, kBlock);
        std::fill_n(hashes_ + first, kBlock, 0);
        writer.next = first;
        writer.end = first + kBlock;
      }
    }
  }

  template <typename T>
  T* allocate(size_t count) {
    static_assert(std::is_trivially_destructible_v<T>);
    return reinterpret_cast<T*>(memory_.emplace_back(count * sizeof(T)).data());
  }

  /// The old arrays stay, because other threads may be reading them.
  void grow_to(size_t capacity) {
    const uint32_t count = capacity_ == 0 ? 0 : size();
    Entry* const entries = allocate<Entry>(capacity);
    auto* const hashes = allocate<uint32_t>(capacity);
    const Slots slots{allocate<uint32_t>(2 * capacity), static_cast<uint32_t>((2 * capacity) - 1)};
    std::fill_n(slots.items, 2 * capacity, 0);
    std::uninitialized_copy_n(entries_.load(), count, entries);
    for (uint32_t id = 1; id < count; ++id) {
      const uint32_t hash = hashes[id] = hashes_[id];
      if (hash == 0) continue;
      uint32_t i = hash;
      while (slots.items[i & slots.mask] != 0) ++i;
      slots.items[i & slots.mask] = slots.slot_for(hash, id);
    }
    entries_.store(entries, std::memory_order_release);
    slots_.store(slots.pack(), std::memory_order_release);
    hashes_ = hashes;
    capacity_ = capacity;
  }

  /// These four change only under all the writers' locks.
  std::atomic<Entry*> entries_ = nullptr;
  std::atomic<uint64_t> slots_ = 0;
  /// By id, for growing.
  uint32_t* hashes_ = nullptr;
  size_t capacity_ = 0;

  alignas(64) std::atomic<uint32_t> size_ = 1;
  std::vector<Pages> memory_;
  std::array<Writer, kThreadShelves> writers_;
};

}  // namespace dexlab
