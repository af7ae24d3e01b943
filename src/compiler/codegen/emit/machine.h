// A method as DEX instructions with registers, in blocks that are not yet laid out.
#pragma once

#include "compiler/codegen/registers/registers.h"
#include "formats/dex/model/debug_info.h"
#include "formats/dex/write/assembler.h"

namespace dexlab::codegen {

struct MachineInstruction {
  /// A nop with `count` set stands for a line without code, and is written only if need be.
  dex::Opcode opcode = dex::Opcode::kNop;
  /// A call's argument words.
  uint8_t count = 0;
  /// As for the SSA instruction.
  bool hides_outcome = false;
  /// In the order of DEX assembly. A range call has only its first.
  std::array<uint16_t, 5> registers{};
  uint32_t origin = 0;
  /// Whatever the SSA instruction's union held.
  int64_t operand = 0;

  bool is_line_marker() const { return opcode == dex::Opcode::kNop && count != 0; }
  bool can_throw() const { return dex::info(opcode).can_throw(); }
  bool does_same(const MachineInstruction& other) const {
    return opcode == other.opcode && count == other.count && registers == other.registers &&
           operand == other.operand;
  }
};

struct MachineBlock {
  /// An if or a switch comes last; a goto is never listed.
  ArenaVector<MachineInstruction> code;
  /// Where control goes on after the code; kNone after a return or throw.
  BlockId next = kNone;
  /// The target of an if, or those of a switch's keys.
  std::span<BlockId> targets;
  /// For the instructions that can throw.
  std::span<Catch> catches;
  /// Of the jump to `next`.
  uint32_t origin = 0;

  /// Calls `use(block)`, with a reference, for each way out.
  template <typename Use>
  void for_each_exit(Use use) {
    if (next != kNone) use(next);
    std::ranges::for_each(targets, use);
    for (Catch& item : catches) use(item.block);
  }
};

struct MachineCode {
  ArenaVector<MachineBlock> blocks;
  /// The blocks to write; the first is the entry.
  ArenaVector<BlockId> order;
  uint32_t registers = 0;
  uint32_t outs = 0;
  /// By scope; kNone if it has none.
  std::span<uint32_t> scope_registers;
};

/// Chooses each instruction's form, and adds the moves for phis, range calls and high registers.
/// Throws an Error if the method needs more registers than DEX has.
MachineCode select_instructions(Function& function, const Allocation& allocation);

/// Removes jumps to jumps, merges equal code, and orders the blocks so that few gotos are needed.
void arrange_blocks(Function& function, MachineCode& code);

/// Adds the instructions that keep old compilers of ART away from their bugs. The order is final.
void avoid_runtime_bugs(Function& function, MachineCode& code);

/// For dumps and tests. A jump to the following block is left out.
std::string to_text(const Function& function, const MachineCode& code);

/// Memory that encode() uses again for each method.
struct EncoderBuffers {
  dex::Assembler assembler;
  dex::DebugInfoBuilder debug_info;
};

/// The result lies in `arena`.
dex::Code encode(Function& function, const MachineCode& code, EncoderBuffers& buffers,
                 Arena& arena);

}  // namespace dexlab::codegen
