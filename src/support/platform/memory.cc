#include "support/platform/memory.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace dexlab::platform {

void* allocate_huge_pages(size_t size, [[maybe_unused]] size_t page_size) {
#ifdef __linux__
  void* data = std::aligned_alloc(page_size, size);
  if (data != nullptr) madvise(data, size, MADV_HUGEPAGE);
  return data;
#else
  // macOS on Arm has none, and Windows gives them only to privileged programs.
  return std::malloc(size);
#endif
}

void release_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace dexlab::platform
