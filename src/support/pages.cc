#include "support/pages.h"

#include <cstdlib>
#include <new>

#include "support/bytes.h"
#include "support/platform/memory.h"

namespace dexlab {

Pages::Pages(size_t least_size) {
  const bool huge = least_size >= kHugePage;
  size_ = huge ? align_up(least_size, kHugePage) : least_size;
  data_ = static_cast<uint8_t*>(huge ? platform::allocate_huge_pages(size_, kHugePage)
                                     : std::malloc(size_));
  if (data_ == nullptr) throw std::bad_alloc();
}

Pages::~Pages() { std::free(data_); }

}  // namespace dexlab
