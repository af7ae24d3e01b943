// The work-arounds that depend on the final order of instructions.
#include "compiler/codegen/emit/machine.h"

namespace dexlab::codegen {
namespace {

using dex::Opcode;

/// ART's verifier takes such a move as a sign that both registers have the tested type.
void separate_moves_from_instance_of(Function& function, MachineCode& code) {
  const MachineInstruction* previous = nullptr;
  for (const BlockId id : code.order) {
    ArenaVector<MachineInstruction>& instructions = code.blocks[id].code;
    for (uint32_t i = 0; i < instructions.size(); ++i) {
      const MachineInstruction& current = instructions[i];
      if (current.opcode == Opcode::kInstanceOf && previous != nullptr &&
          in_range(previous->opcode, Opcode::kMoveObject, Opcode::kMoveObject16) &&
          (previous->registers[0] == current.registers[1] ||
           previous->registers[1] == current.registers[1])) {
        instructions.insert(function.arena, i++, {.origin = current.origin});
      }
      if (!instructions[i].is_line_marker()) previous = &instructions[i];
    }
  }
}

/// The verifier learns a register's type only from a branch that directly follows the test.
void separate_tests_from_branches(Function& function, MachineCode& code) {
  const MachineInstruction* following = nullptr;
  for (size_t position = code.order.size(); position-- != 0;) {
    ArenaVector<MachineInstruction>& instructions = code.blocks[code.order[position]].code;
    for (size_t i = instructions.size(); i-- != 0;) {
      const MachineInstruction test = instructions[i];
      if (test.hides_outcome && test.registers[0] != test.registers[1] && following != nullptr &&
          in_range(following->opcode, Opcode::kIfEqz, Opcode::kIfNez) &&
          following->registers[0] == test.registers[0]) {
        instructions.insert(function.arena, i + 1, {.origin = test.origin});
      }
      if (!test.is_line_marker()) following = &instructions[i];
    }
  }
}

/// dex2oat crashes on a handler that is itself a loop header.
void separate_handlers_from_loops(Function& function, MachineCode& code) {
  Arena& arena = function.arena;
  const auto has_catches = [&](BlockId id) { return !code.blocks[id].catches.empty(); };
  if (std::ranges::none_of(code.order, has_catches)) return;
  enum Seen : uint8_t { kPlaced = 1, kLoopHeader = 2, kHandler = 4 };
  const std::span<uint8_t> seen = arena.array<uint8_t>(code.blocks.size());
  for (const BlockId id : code.order) {
    const MachineBlock& block = code.blocks[id];
    seen[id] |= kPlaced;
    const auto note_jump = [&](BlockId target) {
      seen[target] |= (seen[target] & kPlaced) != 0 ? kLoopHeader : 0;
    };
    if (block.next != kNone) note_jump(block.next);
    std::ranges::for_each(block.targets, note_jump);
    for (const Catch& item : block.catches) {
      // Nothing may come before a move-exception.
      const ArenaVector<MachineInstruction>& handler = code.blocks[item.block].code;
      if (!handler.empty() && handler[0].opcode == Opcode::kMoveException) continue;
      seen[item.block] |= kHandler;
      note_jump(item.block);
    }
  }

  const std::span<BlockId> entries = arena.array<BlockId>(code.blocks.size(), kNone);
  const uint32_t count = code.order.size();
  for (uint32_t i = 0; i < count; ++i) {
    const BlockId id = code.order[i];
    if (seen[id] != (kPlaced | kLoopHeader | kHandler)) continue;
    entries[id] = code.order.push_back(arena, code.blocks.size());
    code.blocks.push_back(arena,
                          {.code = ArenaVector(arena.array<MachineInstruction>(1)), .next = id});
  }
  for (uint32_t i = 0; i < count; ++i) {
    for (Catch& item : code.blocks[code.order[i]].catches) {
      if (entries[item.block] != kNone) item.block = entries[item.block];
    }
  }
}

/// The first two instructions from a place in the order on, which may lie in several of our blocks.
std::array<MachineInstruction, 2> leading_pair(const MachineCode& code, uint32_t position) {
  std::array<MachineInstruction, 2> pair{};
  size_t found = 0;
  while (true) {
    const MachineBlock& block = code.blocks[code.order[position]];
    for (const MachineInstruction& instruction : block.code) {
      if (!instruction.is_line_marker()) pair[found++] = instruction;
      if (found == pair.size()) return pair;
    }
    if (++position == code.order.size() || block.next != code.order[position]) return pair;
  }
}

bool is_multiply_add(const MachineInstruction& first, const MachineInstruction& second) {
  const auto is = [](const MachineInstruction& item, Opcode general) {
    return item.opcode == general ||
           item.opcode == general + (Opcode::kAddInt2addr - Opcode::kAddInt);
  };
  if (!is(first, Opcode::kMulLong) ||
      !(is(second, Opcode::kAddLong) || is(second, Opcode::kSubLong)))
    return false;
  const size_t operands = second.opcode >= Opcode::kAddInt2addr ? 0 : 1;
  return second.registers[operands] == first.registers[0] ||
         second.registers[operands + 1] == first.registers[0];
}

/// dex2oat corrupts its list of instructions when it fuses the first two of a block that is only
/// jumped to. A call before them, which it cannot remove, prevents that.
void pad_leading_multiplies(Function& function, MachineCode& code) {
  for (uint32_t i = 1; i < code.order.size(); ++i) {
    const BlockId id = code.order[i];
    if (code.blocks[code.order[i - 1]].next == id) continue;
    const auto [multiply, following] = leading_pair(code, i);
    if (!is_multiply_add(multiply, following)) continue;

    // The call goes into a block of its own, which the original's handlers do not cover.
    const MachineInstruction call{
        .opcode = Opcode::kInvokeStaticRange,
        .count = 2,
        .registers = {multiply.registers[1]},
        .origin = multiply.origin,
        .operand = raw(function.symbols.method("Ljava/lang/Long;", "signum", "(J)I"))};
    const BlockId moved = code.blocks.size();
    code.blocks.push_back(function.arena, MachineBlock(code.blocks[id]));
    code.blocks[id] = {
        .code = ArenaVector(function.arena.list({call})), .next = moved, .origin = call.origin};
    code.order.insert(function.arena, ++i, moved);
    code.outs = std::max(code.outs, 2U);
  }
}

}  // namespace

void avoid_runtime_bugs(Function& function, MachineCode& code) {
  const Target target(function);
  if (function.has(kInstanceTests) && target.avoids_move_before_instance_of())
    separate_moves_from_instance_of(function, code);
  if (code.order.size() == 1) return;
  if (function.has(kInstanceTests)) separate_tests_from_branches(function, code);
  if (target.avoids_handler_at_loop_header()) separate_handlers_from_loops(function, code);
  if (target.avoids_leading_long_multiply()) pad_leading_multiplies(function, code);
}

}  // namespace dexlab::codegen
