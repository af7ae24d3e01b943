// Vectors on huge pages. Attribution jumps about in tens of megabytes, and on small pages most of
// its time would go to page faults and TLB misses.
#pragma once

#include <sys/mman.h>

#include <cstdlib>
#include <new>
#include <vector>

#include "support/bytes.h"

namespace dexlab::size {

template <typename T>
struct HugePageAllocator {
  using value_type = T;
  static constexpr size_t kHugePage = size_t{2} << 20;

  HugePageAllocator() = default;
  template <typename Other>
  explicit HugePageAllocator(const HugePageAllocator<Other>&) {}

  T* allocate(size_t count) {
    const bool is_huge = count * sizeof(T) >= kHugePage;
    const size_t size = is_huge ? align_up(count * sizeof(T), kHugePage) : count * sizeof(T);
    void* memory = is_huge ? std::aligned_alloc(kHugePage, size) : std::malloc(size);
    if (memory == nullptr) throw std::bad_alloc();
    if (is_huge) madvise(memory, size, MADV_HUGEPAGE);
    return static_cast<T*>(memory);
  }
  void deallocate(T* memory, size_t) { std::free(memory); }

  bool operator==(const HugePageAllocator&) const = default;
};

template <typename T>
using LargeVector = std::vector<T, HugePageAllocator<T>>;

}  // namespace dexlab::size
