#pragma once

#include <cstddef>

namespace dexlab::platform {

/// Memory for std::free(), in pages of `page_size` if the system has such. Null if there is none.
void* allocate_huge_pages(size_t size, size_t page_size);

/// Gives back to the system what was freed and the allocator still holds.
void release_free_memory();

}  // namespace dexlab::platform
