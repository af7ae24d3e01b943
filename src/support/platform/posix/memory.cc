#include "support/platform/memory.h"

#include <sys/mman.h>

#include <cstdlib>
#include <cstring>
#include <new>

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
  return std::malloc(size);
#endif
}

void release_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

void* allocate_zeros(size_t size) {
  void* pages = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
  return pages;
}

void free_zeros(void* pages, size_t size) { munmap(pages, size); }

bool contains(std::string_view text, std::string_view part) {
  return part.empty() || memmem(text.data(), text.size(), part.data(), part.size()) != nullptr;
}

}  // namespace dexlab::platform
