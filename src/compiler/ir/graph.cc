#include "compiler/ir/graph.h"

namespace dexlab::ir {

void Graph::clear() {
  arena.reset();
  values.clear();
  blocks.clear();
  positions.clear();
  order = {};
  lost_edges = lost_uses = false;
}

void Graph::replace(ValueId id, ValueId by) {
  make_constant(id, by);
  values[id].op = Op::kAlias;
}

void Graph::make_constant(ValueId id, int64_t bits) {
  Instruction& instruction = values[id];
  if (instruction.can_throw()) {
    for (const Catch& item : std::exchange(blocks[instruction.block].catches, {}))
      remove_edge(instruction.block, item.block);
  }
  instruction.op = Op::kConstant;
  instruction.opcode = dex::Opcode::kNop;
  instruction.operands = {};
  instruction.literal = bits;
  lost_uses = true;
}

uint32_t Graph::predecessor_index(BlockId from, BlockId to) const {
  const ArenaVector<BlockId>& predecessors = blocks[to].predecessors;
  return std::ranges::find(predecessors, from) - predecessors.begin();
}

void Graph::remove_edge(BlockId from, BlockId to) {
  Block& block = blocks[to];
  const uint32_t index = predecessor_index(from, to);
  if (index == block.predecessors.size()) return;
  block.predecessors[index] = block.predecessors.back();
  block.predecessors.pop_back();
  for (const ValueId phi : block.phis) {
    std::span<ValueId>& operands = values[phi].operands;
    if (operands.empty()) continue;
    operands[index] = operands.back();
    operands = operands.first(operands.size() - 1);
  }
  lost_edges = true;
}

void Graph::make_goto(BlockId block, size_t way) {
  std::span<BlockId>& successors = blocks[block].successors;
  for (const BlockId successor : successors) {
    if (successor != successors[way]) remove_edge(block, successor);
  }
  successors = successors.subspan(way, 1);
  Instruction& terminator = values[blocks[block].code.back()];
  terminator.op = Op::kGoto;
  terminator.opcode = dex::Opcode::kNop;
  terminator.operands = {};
}

ValueId Graph::insert(BlockId block, uint32_t position, Instruction instruction) {
  ArenaVector<ValueId>& code = blocks[block].code;
  instruction.block = block;
  instruction.origin = values[code[position]].origin;
  code.insert(arena, position, add(instruction));
  return code[position];
}

void Graph::add_edge(BlockId from, BlockId to, BlockId like) {
  Block& block = blocks[to];
  const uint32_t index = block.phis.empty() ? 0 : predecessor_index(like, to);
  for (const ValueId phi : block.phis) {
    const std::span<const ValueId> old = values[phi].operands;
    values[phi].operands = arena.array<ValueId>(old.size() + 1, old[index]);
    std::ranges::copy(old, values[phi].operands.begin());
  }
  block.predecessors.push_back(arena, from);
}

BlockId Graph::split_block(BlockId block, uint32_t position) {
  const bool moves_thrower = !blocks[block].catches.empty() && thrower_position(block) >= position;
  const BlockId added = add_block();
  Block& first = blocks[block];
  Block& second = blocks[added];
  second.code = ArenaVector(first.code.span().subspan(position));
  second.predecessors.push_back(arena, block);
  second.successors = std::exchange(first.successors, arena.list({added}));
  if (moves_thrower) second.catches = std::exchange(first.catches, {});
  for (const ValueId id : second.code) values[id].block = added;
  for_each_successor(added, [&](BlockId successor) {
    std::ranges::replace(blocks[successor].predecessors, block, added);
  });

  first.code = ArenaVector(first.code.span().first(position));
  const uint32_t origin = values[second.code[0]].origin;
  first.code.push_back(arena, add({.op = Op::kGoto, .origin = origin, .block = block}));
  return added;
}

}  // namespace dexlab::ir
