// The dominator tree, by the iterative method of Cooper, Harvey and Kennedy (2001).
#pragma once

#include "ir/function.h"

namespace dexlab::ir {

class Dominators {
 public:
  /// Every block in the function's order must be reachable.
  explicit Dominators(Function& function);

  /// The nearest block that dominates both.
  BlockId common(BlockId a, BlockId b) const {
    while (a != b) {
      if (ranks_[a] > ranks_[b]) std::swap(a, b);
      b = parents_[b];
    }
    return a;
  }

 private:
  void sort_blocks(Function& function);

  /// Each block comes after its dominators.
  std::span<BlockId> order_;
  /// By block. The entry is its own parent.
  std::span<uint32_t> ranks_;
  std::span<BlockId> parents_;
};

}  // namespace dexlab::ir
