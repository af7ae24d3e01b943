#include "support/arena.h"

namespace dexlab {

void Arena::grow(size_t size) {
  constexpr size_t kFirstBlock = 32 << 10;
  // Small jobs touch few pages; large ones reach huge pages after three blocks.
  size_t usual = blocks_.empty() ? kFirstBlock : 4 * blocks_.back().size();
#ifdef __SANITIZE_ADDRESS__
  usual = 0;  // A block for each object, so that the sanitizer sees its bounds.
#endif
  const Pages& block = blocks_.emplace_back(std::max(size, std::min(usual, Pages::kHugePage)));
  next_ = block.data();
  end_ = next_ + (block.size() & ~size_t{7});
}

void Arena::reset() {
  if (blocks_.empty()) return;
  blocks_.erase(blocks_.begin(), blocks_.end() - 1);
  next_ = blocks_.back().data();
}

}  // namespace dexlab
