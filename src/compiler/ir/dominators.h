// The dominator tree, by the iterative method of Cooper, Harvey and Kennedy (2001).
#pragma once

#include "compiler/ir/graph.h"

namespace dexlab::ir {

class Dominators {
 public:
  explicit Dominators(Graph& graph);

  /// The reachable blocks, each after its dominators. Only these may be asked about.
  std::span<const BlockId> order() const { return order_; }
  /// The entry is its own parent.
  BlockId parent(BlockId block) const { return parents_[block]; }

  /// The nearest block that dominates both.
  BlockId common(BlockId a, BlockId b) const {
    while (a != b) {
      if (ranks_[a] > ranks_[b]) std::swap(a, b);
      b = parents_[b];
    }
    return a;
  }

 private:
  void sort_blocks(Graph& graph);

  std::span<BlockId> order_;
  /// By block.
  std::span<uint32_t> ranks_;
  std::span<BlockId> parents_;
};

}  // namespace dexlab::ir
