#pragma once

#include <cstddef>
#include <string_view>

namespace dexlab::platform {

/// Memory for std::free(), in pages of `page_size` if the system has such. Null if there is none.
void* allocate_huge_pages(size_t size, size_t page_size);

/// Gives back to the system what was freed and the allocator still holds.
void release_free_memory();

/// Only the pages that are touched cost anything, which calloc does not promise. Throws
/// std::bad_alloc.
void* allocate_zeros(size_t size);
/// The same for one huge page, if the system has such of that size. Null if there is no memory. It
/// takes no more address space than its size, where allocate_huge_pages() takes twice that.
void* allocate_page_of_zeros(size_t size);
void free_zeros(void* pages, size_t size);

/// Several times as fast as std::string_view::find() if the part's first byte is a common one.
bool contains(std::string_view text, std::string_view part);

}  // namespace dexlab::platform
