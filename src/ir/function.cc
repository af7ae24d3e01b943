#include "ir/function.h"

namespace dexlab::ir {

void Function::reset(const classfile::Method& definition) {
  method = &definition;
  arena.reset();
  values.clear();
  blocks.clear();
  order = {};
  lost_edges = false;
  has = {};
  scopes = {};
}

void Function::replace(ValueId id, ValueId by) {
  make_constant(id, by);
  values[id].op = Op::kAlias;
}

void Function::make_constant(ValueId id, int64_t bits) {
  Instruction& instruction = values[id];
  if (instruction.can_throw()) {
    for (const Catch& item : std::exchange(blocks[instruction.block].catches, {}))
      remove_edge(instruction.block, item.block);
  }
  instruction.op = Op::kConstant;
  instruction.opcode = dex::Opcode::kNop;
  instruction.operands = {};
  instruction.literal = bits;
}

uint32_t Function::predecessor_index(BlockId from, BlockId to) const {
  const ArenaVector<BlockId>& predecessors = blocks[to].predecessors;
  return std::ranges::find(predecessors, from) - predecessors.begin();
}

void Function::remove_edge(BlockId from, BlockId to) {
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

void Function::make_goto(BlockId block, size_t way) {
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

}  // namespace dexlab::ir
