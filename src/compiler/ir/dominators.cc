#include "compiler/ir/dominators.h"

namespace dexlab::ir {

Dominators::Dominators(Graph& graph)
    : order_(graph.arena.allocate<BlockId>(graph.order.size())),
      ranks_(graph.arena.array<uint32_t>(graph.blocks.size(), kNone)),
      parents_(graph.arena.array<BlockId>(graph.blocks.size(), kNone)) {
  sort_blocks(graph);
  parents_[0] = 0;
  for (bool changed = true; changed;) {
    changed = false;
    for (const BlockId block : order_.subspan(1)) {
      BlockId parent = kNone;
      const ArenaVector<BlockId>& predecessors = graph.blocks[block].predecessors;
      // From the last: a handler's predecessors form a chain, which is then climbed only once.
      for (size_t i = predecessors.size(); i-- != 0;) {
        if (parents_[predecessors[i]] != kNone)
          parent = parent == kNone ? predecessors[i] : common(parent, predecessors[i]);
      }
      changed |= std::exchange(parents_[block], parent) != parent;
    }
  }
}

void Dominators::sort_blocks(Graph& graph) {
  struct Visit {
    BlockId block;
    uint32_t next_edge;
  };
  const std::span<Visit> path = graph.arena.allocate<Visit>(order_.size());
  size_t depth = 0;
  uint32_t free = order_.size();
  path[depth++] = {0, 0};
  ranks_[0] = 0;
  while (depth != 0) {
    const BlockId id = path[depth - 1].block;
    const Block& block = graph.blocks[id];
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
  order_ = order_.subspan(free);
}

}  // namespace dexlab::ir
