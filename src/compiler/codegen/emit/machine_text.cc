#include <fmt/core.h>

#include "compiler/codegen/emit/machine.h"
#include "compiler/ir/text/print.h"

namespace dexlab::codegen {
namespace {

using dex::Format;

size_t registers_listed(const MachineInstruction& instruction) {
  switch (dex::info(instruction.opcode).format) {
    case Format::k10x: return 0;
    case Format::k35c:
    case Format::k45cc: return instruction.count;
    case Format::k23x: return 3;
    case Format::k12x:
    case Format::k22b:
    case Format::k22c:
    case Format::k22s:
    case Format::k22t:
    case Format::k22x:
    case Format::k32x: return 2;
    default: return 1;
  }
}

std::string instruction_text(const dex::Symbols& symbols, const MachineInstruction& instruction) {
  if (instruction.is_line_marker()) return "line";
  const dex::OpcodeInfo& info = dex::info(instruction.opcode);
  std::string text(info.mnemonic);
  for (size_t i = 0; i < registers_listed(instruction); ++i)
    text += fmt::format(" v{}", instruction.registers[i]);
  if (info.format == Format::k3rc || info.format == Format::k4rcc)
    text += fmt::format("..v{}", instruction.registers[0] + instruction.count - 1);
  return text + immediate_text(symbols, instruction.opcode, instruction.operand);
}

}  // namespace

std::string to_text(const Function& function, const MachineCode& code) {
  std::vector<uint32_t> numbers(code.blocks.size());
  for (uint32_t i = 0; i < code.order.size(); ++i) numbers[code.order[i]] = i;
  std::string text = fmt::format("registers {}\n", code.registers);
  for (uint32_t i = 0; i < code.order.size(); ++i) {
    const MachineBlock& block = code.blocks[code.order[i]];
    text += fmt::format("b{}:", i);
    for (const Catch& item : block.catches) {
      const bool is_any = item.type == dex::TypeId::kNone;
      text += fmt::format(" catch {} b{}", is_any ? "any" : function.symbols[item.type],
                          numbers[item.block]);
    }
    for (const MachineInstruction& instruction : block.code)
      text += "\n  " + instruction_text(function.symbols, instruction);
    for (const BlockId target : block.targets) text += fmt::format(" b{}", numbers[target]);
    if (block.next != kNone && numbers[block.next] != i + 1)
      text += fmt::format("\n  goto b{}", numbers[block.next]);
    text += '\n';
  }
  return text;
}

}  // namespace dexlab::codegen
