// Blocks of middling size, cut from huge pages that all threads share. Small pages cost several
// times as much to bring in, and a huge page for each arena would be half empty.
#pragma once

#include <cstddef>
#include <cstdint>

namespace dexlab::slabs {

constexpr size_t kSlabSize = size_t{2} << 20;
constexpr size_t kUnit = kSlabSize / 64;

/// `size` is a multiple of kUnit, below kSlabSize. Null if there is no memory.
uint8_t* take(size_t size);
void give_back(uint8_t* block, size_t size);

/// One empty slab is kept for the next block. This frees it.
void release_spare();

}  // namespace dexlab::slabs
