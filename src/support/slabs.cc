#include "support/slabs.h"

#include <algorithm>
#include <bit>
#include <map>
#include <mutex>

#include "support/platform/memory.h"

namespace dexlab::slabs {
namespace {

constexpr uint64_t kAllFree = ~uint64_t{0};

struct Pool {
  std::mutex mutex;
  /// By address: a bit for each unit that is free.
  using Slabs = std::map<uint8_t*, uint64_t>;
  /// A slab moves between these two without allocating, so that giving a block back cannot fail.
  Slabs open;
  Slabs full;
  uint8_t* spare = nullptr;
};

/// It is never destroyed, because a thread may call exit() while another holds blocks.
Pool& the_pool() {
  static Pool& pool = *new Pool;
  return pool;
}

void replace_spare(Pool& pool, uint8_t* slab) {
  if (pool.spare != nullptr) platform::free_zeros(pool.spare, kSlabSize);
  pool.spare = slab;
}

uint64_t units_of(size_t size) { return (uint64_t{1} << (size / kUnit)) - 1; }

/// A bit for each unit at which `count` free ones begin.
uint64_t starts_of_runs(uint64_t free, size_t count) {
  for (size_t i = 1; i < count && free != 0; ++i) free &= free >> 1;
  return free;
}

}  // namespace

uint8_t* take(size_t size) {
  Pool& pool = the_pool();
  const std::lock_guard<std::mutex> lock(pool.mutex);
  auto slab = std::ranges::find_if(
      pool.open, [&](const auto& each) { return starts_of_runs(each.second, size / kUnit) != 0; });
  if (slab == pool.open.end()) {
    if (pool.spare == nullptr)
      pool.spare = static_cast<uint8_t*>(platform::allocate_page_of_zeros(kSlabSize));
    if (pool.spare == nullptr) return nullptr;
    slab = pool.open.emplace(pool.spare, kAllFree).first;
    pool.spare = nullptr;
  }
  const int first = std::countr_zero(starts_of_runs(slab->second, size / kUnit));
  uint8_t* const block = slab->first + (first * kUnit);
  slab->second &= ~(units_of(size) << first);
  if (slab->second == 0) pool.full.insert(pool.open.extract(slab));
  return block;
}

void give_back(uint8_t* block, size_t size) {
  Pool& pool = the_pool();
  const std::lock_guard<std::mutex> lock(pool.mutex);
  const auto slab_in = [&](Pool::Slabs& slabs) {
    const auto after = slabs.upper_bound(block);
    const bool is_in =
        after != slabs.begin() && std::less()(block, std::prev(after)->first + kSlabSize);
    return is_in ? std::prev(after) : slabs.end();
  };
  if (const auto slab = slab_in(pool.full); slab != pool.full.end())
    pool.open.insert(pool.full.extract(slab));
  const auto slab = slab_in(pool.open);
  slab->second |= units_of(size) << ((block - slab->first) / kUnit);
  if (slab->second != kAllFree) return;
  replace_spare(pool, slab->first);
  pool.open.erase(slab);
}

void release_spare() {
  Pool& pool = the_pool();
  const std::lock_guard<std::mutex> lock(pool.mutex);
  replace_spare(pool, nullptr);
}

}  // namespace dexlab::slabs
