#include "ir/dominators.h"

namespace dexlab::ir {

Dominators::Dominators(Function& function)
    : order_(function.arena.allocate<BlockId>(function.order.size())),
      ranks_(function.arena.array<uint32_t>(function.blocks.size(), kNone)),
      parents_(function.arena.array<BlockId>(function.blocks.size(), kNone)) {
  sort_blocks(function);
  parents_[0] = 0;
  for (bool changed = true; changed;) {
    changed = false;
    for (const BlockId block : order_.subspan(1)) {
      BlockId parent = kNone;
      const ArenaVector<BlockId>& predecessors = function.blocks[block].predecessors;
      // From the last: a handler's predecessors form a chain, which is then climbed only once.
      for (size_t i = predecessors.size(); i-- != 0;) {
        if (parents_[predecessors[i]] != kNone)
          parent = parent == kNone ? predecessors[i] : common(parent, predecessors[i]);
      }
      changed |= std::exchange(parents_[block], parent) != parent;
    }
  }
}

void Dominators::sort_blocks(Function& function) {
  struct Visit {
    BlockId block;
    uint32_t next_edge;
  };
  const std::span<Visit> path = function.arena.allocate<Visit>(order_.size());
  size_t depth = 0;
  uint32_t free = order_.size();
  path[depth++] = {0, 0};
  while (depth != 0) {
    const BlockId id = path[depth - 1].block;
    const Block& block = function.blocks[id];
    const uint32_t edge = path[depth - 1].next_edge++;
    if (edge == block.catches.size() + block.successors.size()) {
      order_[ranks_[id] = --free] = id;
      --depth;
      continue;
    }
    const BlockId next = edge < block.catches.size()
                             ? block.catches[edge].block
                             : block.successors[edge - block.catches.size()];
    if (ranks_[next] != kNone) continue;
    ranks_[next] = 0;
    path[depth++] = {next, 0};
  }
  assert(free == 0);
}

}  // namespace dexlab::ir
