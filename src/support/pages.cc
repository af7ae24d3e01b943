#include "support/pages.h"

#include <sys/mman.h>

#include <cstdlib>
#include <new>

#include "support/bytes.h"

namespace dexlab {

Pages::Pages(size_t least_size) {
  const bool huge = least_size >= kHugePage;
  size_ = huge ? align_up(least_size, kHugePage) : least_size;
  data_ = static_cast<uint8_t*>(huge ? std::aligned_alloc(kHugePage, size_) : std::malloc(size_));
  if (data_ == nullptr) throw std::bad_alloc();
  if (huge) madvise(data_, size_, MADV_HUGEPAGE);
}

Pages::~Pages() { std::free(data_); }

}  // namespace dexlab
