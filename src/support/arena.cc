#include "support/arena.h"

namespace dexlab {

void Arena::grow(size_t size) {
  constexpr size_t kFirstBlock = 32 << 10;
  // Small jobs touch few pages; large ones reach huge pages after three blocks.
  const size_t usual = blocks_.empty() ? kFirstBlock : 4 * blocks_.back().size();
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
