// A method's code in SSA form: instructions, in blocks. It knows nothing of class files, symbols or
// options, so it can be kept (frozen_graph.h) and copied into another.
//
// Inside a try range, an instruction that can throw is the last of its block but for a goto, so an
// exception edge leaves from one known point. Handler blocks are entered by exceptions alone, and
// each catches one type.
#pragma once

#include <vector>

#include "compiler/ir/instruction.h"
#include "support/arena.h"

namespace dexlab::ir {

struct Catch {
  /// kNone catches everything.
  dex::TypeId type;
  BlockId block;

  bool operator==(const Catch&) const = default;
};

struct Block {
  ArenaVector<ValueId> phis;
  ArenaVector<ValueId> code;
  /// Each block once, by whichever kind of edge.
  ArenaVector<BlockId> predecessors;
  /// By normal control flow; a switch may name one several times.
  std::span<BlockId> successors;
  std::span<const Catch> catches;
};

struct Graph {
  Instruction& operator[](ValueId id) { return values[id]; }
  const Instruction& operator[](ValueId id) const { return values[id]; }

  /// These two invalidate references to instructions, or to blocks.
  ValueId add(const Instruction& instruction) {
    values.push_back(instruction);
    return values.size() - 1;
  }
  BlockId add_block() {
    blocks.emplace_back();
    return blocks.size() - 1;
  }

  const Instruction& terminator(BlockId block) const { return values[blocks[block].code.back()]; }
  /// For a block that has catches: the position in its code of the instruction that can throw.
  uint32_t thrower_position(BlockId block) const {
    return blocks[block].code.size() - (terminator(block).op == Op::kGoto ? 2 : 1);
  }

  /// Makes `id` an alias. If it could throw, its block loses its handlers.
  void replace(ValueId id, ValueId by);
  ValueId resolve(ValueId id) const {
    while (values[id].op == Op::kAlias) id = values[id].literal;
    return id;
  }
  /// Changes an instruction in place, with the same effect on handlers.
  void make_constant(ValueId id, int64_t bits);
  /// Takes `from` out of the predecessors and phis of `to`, if it is there.
  void remove_edge(BlockId from, BlockId to);
  uint32_t predecessor_index(BlockId from, BlockId to) const;
  /// For a predecessor `from` of `to`.
  bool is_exception_edge(BlockId from, BlockId to) const {
    const Block& block = blocks[from];
    return !block.catches.empty() && (block.successors.empty() || block.successors[0] != to);
  }
  /// Turns a block's if or switch into a jump to its successor number `way`.
  void make_goto(BlockId block, size_t way);

  /// Adds an instruction to a block, before the one at `position`, whose origin it takes.
  ValueId insert(BlockId block, uint32_t position, Instruction instruction);
  /// Makes `from` a predecessor of `to`, with the phi operands that the predecessor `like` has.
  void add_edge(BlockId from, BlockId to, BlockId like);
  /// Moves a block's code from `position` on to a new block, and jumps there. The caller puts the
  /// new block into the order.
  BlockId split_block(BlockId block, uint32_t position);

  /// The line in the method that is being compiled: for inlined code, that of the outermost call.
  uint32_t line_of(uint32_t origin) const {
    while (positions[origin].caller != kNone) origin = positions[origin].caller;
    return positions[origin].line;
  }

  /// Calls `use(successor)` for normal and exception edges.
  template <typename Use>
  void for_each_successor(BlockId block, Use use) const {
    for (const BlockId successor : blocks[block].successors) use(successor);
    for (const Catch& item : blocks[block].catches) use(item.block);
  }

  /// Calls `use(id)` for the phis and the code of each block, in order.
  template <typename Use>
  void for_each_instruction(Use use) const {
    for (const BlockId block : order) {
      for (const ValueId id : blocks[block].phis) use(id);
      for (const ValueId id : blocks[block].code) use(id);
    }
  }

  /// Empties the graph and its arena, and keeps their memory for the next method.
  void clear();

  /// Holds the lists within instructions and blocks, and what passes need while they run.
  Arena arena;
  std::vector<Instruction> values;
  std::vector<Block> blocks;
  /// By origin.
  std::vector<Position> positions;
  /// The reachable blocks, in the order of the JVM code. The entry is block 0, and nothing jumps to
  /// it.
  ArenaVector<BlockId> order;
  /// Whether a block may have become unreachable since `order` was made.
  bool lost_edges = false;
  /// Whether a value may have lost its last use since dead code was removed.
  bool lost_uses = false;
};

}  // namespace dexlab::ir
