#include "support/platform/memory.h"

#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace dexlab::platform {

void* allocate_huge_pages(size_t size, [[maybe_unused]] size_t page_size) {
#ifdef __linux__
  void* data = std::aligned_alloc(page_size, (size + page_size - 1) / page_size * page_size);
  // A last page that would be far from full is left to small ones.
  if (data != nullptr)
    madvise(data, (size + (page_size / 4)) / page_size * page_size, MADV_HUGEPAGE);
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

void* allocate_page_of_zeros(size_t size) {
  void* room = mmap(nullptr, 2 * size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (room == MAP_FAILED) return nullptr;
  const size_t before = -reinterpret_cast<uintptr_t>(room) % size;
  char* const page = static_cast<char*>(room) + before;
  if (before != 0) munmap(room, before);
  munmap(page + size, size - before);
#ifdef __linux__
  madvise(page, size, MADV_HUGEPAGE);
#endif
  return page;
}

void free_zeros(void* pages, size_t size) { munmap(pages, size); }

bool contains(std::string_view text, std::string_view part) {
  return part.empty() || memmem(text.data(), text.size(), part.data(), part.size()) != nullptr;
}

}  // namespace dexlab::platform
