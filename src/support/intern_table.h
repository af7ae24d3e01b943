// A set that gives each distinct entry a dense 32-bit id, for use from many threads at once.
// Ids depend on scheduling, so they must never decide the order of any output.
#pragma once

#include <sched.h>

#include <array>
#include <atomic>
#include <bit>
#include <mutex>

#include "support/arena.h"

namespace dexlab {

/// Finding an entry takes no lock and writes nothing. Adding one locks a shard.
template <typename Entry>
class InternTable {
 public:
  /// Id 0 is taken by a default entry, so that it can mean "none".
  InternTable() { new (place(0)) Entry(); }

  /// One more than the highest id.
  uint32_t size() const { return size_.load(std::memory_order_relaxed); }

  const Entry& operator[](uint32_t id) const {
    const auto [segment, index] = locate(id);
    return segments_[segment].load(std::memory_order_relaxed)[index];
  }

  /// The id of the entry that `matches`, or 0.
  template <typename Matches>
  uint32_t find(uint64_t hash, Matches matches) const {
    const Slots slots =
        Slots::unpack(shards_[shard_of(hash)].slots.load(std::memory_order_acquire));
    if (slots.items == nullptr) return 0;
    for (uint32_t i = tag_of(hash) & slots.mask;; i = (i + 1) & slots.mask) {
      const uint64_t slot = slots.items[i].load(std::memory_order_acquire);
      const auto id = static_cast<uint32_t>(slot);
      if (slot == 0 || (slot >> 32 == tag_of(hash) && matches((*this)[id]))) return id;
    }
  }

  /// The id of the entry that `matches`, or else of a new one, `make()`.
  template <typename Matches, typename Make>
  uint32_t intern(uint64_t hash, Matches matches, Make make) {
    const uint32_t id = find(hash, matches);
    return id != 0 ? id : add(hash, matches, make);
  }

  /// As intern(), for when find() has just failed.
  template <typename Matches, typename Make>
  [[gnu::noinline]] uint32_t add(uint64_t hash, Matches matches, Make make) {
    Shard& shard = shards_[shard_of(hash)];
    const std::lock_guard<SpinLock> lock(shard.lock);
    if (const uint32_t id = find(hash, matches)) return id;
    const Entry entry = make();
    const uint32_t id = size_.fetch_add(1, std::memory_order_relaxed);
    new (place(id)) Entry(entry);
    Slots slots = Slots::unpack(shard.slots.load(std::memory_order_relaxed));
    if (++shard.count * 2 > slots.mask) slots = grow(shard, slots);
    slots.insert(uint64_t{tag_of(hash)} << 32 | id);
    return id;
  }

 private:
  static constexpr int kShardBits = 4;
  static constexpr int kFirstSegmentBits = 8;

  static size_t shard_of(uint64_t hash) { return hash >> (64 - kShardBits); }
  static uint32_t tag_of(uint64_t hash) { return hash >> 24; }

  class SpinLock {
   public:
    void lock() {
      // It is held for nanoseconds, unless its holder has lost the processor.
      for (int tries = 1;
           held_.load(std::memory_order_relaxed) || held_.exchange(true, std::memory_order_acquire);
           ++tries) {
        if (tries % 2048 == 0) sched_yield();
      }
    }
    void unlock() { held_.store(false, std::memory_order_release); }

   private:
    std::atomic<bool> held_ = false;
  };

  /// Open addressing. A slot is a hash tag above an id, or zero.
  struct Slots {
    std::atomic<uint64_t>* items;
    uint32_t mask;

    // The size rides in the pointer's unused top byte, so that readers get both in one load.
    uint64_t pack() const {
      return reinterpret_cast<uint64_t>(items) | uint64_t(std::popcount(mask)) << 56;
    }
    static Slots unpack(uint64_t packed) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr)
      return {reinterpret_cast<std::atomic<uint64_t>*>(packed << 8 >> 8),
              (uint32_t{1} << (packed >> 56)) - 1};
    }
    void insert(uint64_t slot) const {
      uint32_t i = (slot >> 32) & mask;
      while (items[i].load(std::memory_order_relaxed) != 0) i = (i + 1) & mask;
      items[i].store(slot, std::memory_order_release);
    }
  };

  struct Shard {
    alignas(64) std::atomic<uint64_t> slots = 0;
    alignas(64) SpinLock lock;
    uint32_t count = 0;
  };

  /// The old slots stay allocated, because other threads may be reading them.
  Slots grow(Shard& shard, Slots old) {
    const size_t count = old.items == nullptr ? 32 : 4 * (size_t{old.mask} + 1);
    std::unique_lock<std::mutex> lock(memory_mutex_);
    const std::span<std::atomic<uint64_t>> items = memory_.allocate<std::atomic<uint64_t>>(count);
    lock.unlock();
    std::uninitialized_value_construct(items.begin(), items.end());
    const Slots slots{items.data(), static_cast<uint32_t>(count - 1)};
    for (size_t i = 0; old.items != nullptr && i <= old.mask; ++i) {
      if (const uint64_t slot = old.items[i].load(std::memory_order_relaxed)) slots.insert(slot);
    }
    shard.slots.store(slots.pack(), std::memory_order_release);
    return slots;
  }

  /// Entries never move: each segment is twice as long as the one before.
  static std::pair<int, size_t> locate(uint32_t id) {
    const uint64_t biased = uint64_t{id} + (1 << kFirstSegmentBits);
    const int top_bit = 63 - __builtin_clzll(biased);
    return {top_bit - kFirstSegmentBits, biased ^ (uint64_t{1} << top_bit)};
  }

  Entry* place(uint32_t id) {
    const auto [segment, index] = locate(id);
    std::atomic<Entry*>& entries = segments_[segment];
    if (entries.load(std::memory_order_acquire) == nullptr) {
      const std::lock_guard<std::mutex> lock(memory_mutex_);
      if (entries.load() == nullptr) {
        entries = memory_.allocate<Entry>(size_t{1} << (segment + kFirstSegmentBits)).data();
      }
    }
    return entries.load(std::memory_order_relaxed) + index;
  }

  std::array<Shard, 1 << kShardBits> shards_;
  std::array<std::atomic<Entry*>, 33 - kFirstSegmentBits> segments_{};
  alignas(64) std::atomic<uint32_t> size_ = 1;
  std::mutex memory_mutex_;
  Arena memory_;
};

}  // namespace dexlab
