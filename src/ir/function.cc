#include "ir/function.h"

#include <fmt/core.h>

#include <cstdlib>
#include <source_location>

namespace dexlab::ir {

void Function::reset(const classfile::Class& holder, const classfile::Method& definition) {
  cls = &holder;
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

std::string to_text(const Function& function) {
  constexpr std::array<std::string_view, 13> kNames = {
      "alias", "parameter", "phi",  "constant", "move",   "caught", "line",
      "",      "",          "goto", "",         "switch", ""};
  std::string text;
  const auto print = [&](ValueId id) {
    const Instruction& instruction = function[id];
    const std::string_view name = kNames[dex::raw(instruction.op)];
    text += instruction.kind == Kind::kVoid ? "  " : fmt::format("  %{} = ", id);
    text += name.empty() ? dex::info(instruction.opcode).mnemonic : name;
    for (const ValueId operand : instruction.operands) text += fmt::format(" %{}", operand);
    if (instruction.op == Op::kConstant || instruction.op == Op::kParameter)
      text += fmt::format(" {}", instruction.literal);
    text += '\n';
  };
  for (const BlockId id : function.order) {
    const Block& block = function.blocks[id];
    text += fmt::format("b{}:\n", id);
    std::ranges::for_each(block.phis, print);
    std::ranges::for_each(block.code, print);
    for (const BlockId successor : block.successors) text += fmt::format("  -> b{}\n", successor);
    for (const Catch& item : block.catches) text += fmt::format("  catch -> b{}\n", item.block);
  }
  return text;
}

void verify([[maybe_unused]] const Function& function) {
#ifndef NDEBUG
  const auto require = [&](bool holds, std::source_location at = std::source_location::current()) {
    if (holds) return;
    fmt::print(stderr, "{}:{}: invalid SSA for {}\n{}", at.file_name(), at.line(),
               function.symbols.describe(function.method->id), to_text(function));
    std::abort();
  };
  std::vector<bool> defined(function.values.size());
  for (const BlockId id : function.order) {
    for (const ValueId value : function.blocks[id].phis) defined[value] = true;
    for (const ValueId value : function.blocks[id].code) defined[value] = true;
  }
  for (const BlockId id : function.order) {
    const Block& block = function.blocks[id];
    for (const ValueId phi : block.phis) {
      require(function[phi].op == Op::kPhi &&
              function[phi].operands.size() == block.predecessors.size());
      for (const ValueId operand : function[phi].operands) require(defined[operand]);
    }
    for (uint32_t i = 0; i < block.code.size(); ++i) {
      const Instruction& instruction = function[block.code[i]];
      require(instruction.block == id && instruction.op > Op::kAlias && instruction.op != Op::kPhi);
      require((instruction.op >= Op::kGoto) == (i + 1 == block.code.size()));
      require(block.catches.empty() ||
              instruction.can_throw() == (i == function.thrower_position(id)));
      for (const ValueId operand : instruction.operands)
        require(defined[operand] && function[operand].kind != Kind::kVoid);
    }
    function.for_each_successor(id, [&](BlockId successor) {
      require(std::ranges::count(function.blocks[successor].predecessors, id) == 1);
    });
  }
#endif
}

}  // namespace dexlab::ir
