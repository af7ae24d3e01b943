#include "support/arena.h"

namespace dexlab {

uint8_t* Arena::allocate_in_new_block(size_t size) {
  constexpr size_t kFirstBlock = 32 << 10;
  constexpr size_t kLargestBlock = 256 << 10;
  // Small jobs touch few pages.
  size_t usual = blocks_.empty() ? kFirstBlock : std::min(4 * blocks_.back().size(), kLargestBlock);
#ifdef __SANITIZE_ADDRESS__
  usual = 0;  // A block for each object, so that the sanitizer sees its bounds.
#endif
  Pages block;
  if (!spare_blocks_.empty()) {
    // If none is large enough, one goes, so that they do not pile up.
    const auto fitting = std::find_if(spare_blocks_.rbegin(), spare_blocks_.rend() - 1,
                                      [&](const Pages& spare) { return spare.size() >= size; });
    block = std::move(*fitting);
    spare_blocks_.erase(fitting.base() - 1);
  }
  if (block.size() < size) block = Pages(std::max(size, usual));
  uint8_t* const object = block.data();
  const size_t room = (block.size() & ~size_t{7}) - size;
  blocks_.push_back(std::move(block));
  if (room >= static_cast<size_t>(end_ - next_)) {
    next_ = object + size;
    end_ = next_ + room;
  } else {
    std::swap(blocks_.back(), blocks_.end()[-2]);
  }
  return object;
}

void Arena::set_blocks_aside() {
#ifndef __SANITIZE_ADDRESS__
  std::move(blocks_.rbegin() + 1, blocks_.rend(), std::back_inserter(spare_blocks_));
#endif
  blocks_.erase(blocks_.begin(), blocks_.end() - 1);
}

}  // namespace dexlab
