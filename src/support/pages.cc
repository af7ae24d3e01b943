#include "support/pages.h"

#include <atomic>
#include <cstdlib>
#include <new>

#include "support/bytes.h"
#include "support/platform/memory.h"
#include "support/slabs.h"

namespace dexlab {

namespace {

/// Of the middling blocks that came from malloc. A small job stays within a limit on those, and so
/// never pays for a huge page.
std::atomic<size_t> middling_bytes = 0;

bool is_middling(size_t size) {
  return size >= 2 * slabs::kUnit && size <= slabs::kSlabSize - slabs::kUnit;
}

bool comes_from_slab([[maybe_unused]] size_t size) {
#ifdef __SANITIZE_ADDRESS__
  return false;  // The sanitizer would not see the block's bounds.
#else
  constexpr size_t kSmallJob = 1 << 20;
  return is_middling(size) && middling_bytes.load(std::memory_order_relaxed) >= kSmallJob;
#endif
}

}  // namespace

Pages::Pages(size_t least_size) : size_(least_size), is_in_slab_(comes_from_slab(least_size)) {
  if (is_in_slab_) {
    size_ = align_up(least_size, slabs::kUnit);
    data_ = slabs::take(size_);
  } else if (least_size > slabs::kSlabSize - slabs::kUnit) {
    data_ = static_cast<uint8_t*>(platform::allocate_huge_pages(size_, slabs::kSlabSize));
  } else {
    data_ = static_cast<uint8_t*>(std::malloc(size_));
  }
  if (data_ == nullptr) throw std::bad_alloc();
  if (!is_in_slab_ && is_middling(size_)) middling_bytes += size_;
}

Pages::~Pages() {
  if (is_in_slab_) {
    slabs::give_back(data_, size_);
    return;
  }
  if (is_middling(size_)) middling_bytes -= size_;
  std::free(data_);
}

void release_free_memory() {
  slabs::release_spare();
  platform::release_free_memory();
}

}  // namespace dexlab
