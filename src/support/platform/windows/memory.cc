#include "support/platform/memory.h"

#include <windows.h>

#include <cstdlib>
#include <new>

namespace dexlab::platform {

/// Windows gives huge pages only to privileged programs.
void* allocate_huge_pages(size_t size, size_t) { return std::malloc(size); }

/// The heap of Windows does this by itself.
void release_free_memory() {}

void* allocate_zeros(size_t size) {
  void* pages = VirtualAlloc(nullptr, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
  if (pages == nullptr) throw std::bad_alloc();
  return pages;
}

void* allocate_page_of_zeros(size_t size) {
  return VirtualAlloc(nullptr, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void free_zeros(void* pages, size_t) { VirtualFree(pages, 0, MEM_RELEASE); }

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace dexlab::platform
