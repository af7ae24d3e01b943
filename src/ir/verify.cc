// Checks the SSA in builds with assertions, and prints it if it is invalid.
#include <fmt/core.h>

#include <cstdlib>
#include <source_location>
#include <string>

#include "ir/passes.h"

namespace dexlab::ir {
namespace {

[[maybe_unused]] std::string to_text(const Function& function) {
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

}  // namespace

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
