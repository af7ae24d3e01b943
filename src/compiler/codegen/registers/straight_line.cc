// Most methods are one short block. A single walk gives them registers, with no live ranges or
// webs.
#include <bit>

#include "compiler/codegen/registers/registers.h"
#include "compiler/codegen/registers/small_frame.h"
#include "compiler/codegen/registers/webs.h"

namespace dexlab::codegen {
namespace {

using dex::Opcode;

/// The operand whose register would save a move, or allow a two-address form; or kNone.
ValueId partner_of(const Instruction& instruction, std::span<const ValueId> last_users,
                   ValueId id) {
  if (instruction.op != Op::kMove &&
      !in_range(instruction.opcode, Opcode::kAddInt, Opcode::kRemDouble)) {
    return kNone;
  }
  if (last_users[instruction.operands[0]] == id) return instruction.operands[0];
  return is_commutative(instruction.opcode) ? instruction.operands[1] : kNone;
}

}  // namespace

std::optional<Allocation> allocate_straight_line(Function& function) {
  if (function.order.size() != 1 || !function.scopes.empty() || function.ins > kNarrowRegisters)
    return std::nullopt;
  const std::span<const ValueId> code = function.blocks[0].code.span();
  const std::span<const Instruction> values = function.values;
  // A value that nothing reads is its own last user.
  const std::span<ValueId> last_users = function.arena.allocate<ValueId>(values.size());
  for (const ValueId id : code) {
    const Instruction& instruction = values[id];
    if (is_range_call(function, instruction) || result_avoids_first_operand(function, instruction))
      return std::nullopt;
    last_users[id] = id;
    for (const ValueId operand : instruction.operands) last_users[operand] = id;
  }
  if (keeps_receiver(function)) last_users[code[0]] = kNone;

  const std::span<uint32_t> registers = function.arena.allocate<uint32_t>(values.size());
  uint32_t taken = 0;
  uint32_t ever_taken = (1U << function.ins) - 1;
  for (const ValueId id : code) {
    const Instruction& instruction = values[id];
    for (const ValueId operand : instruction.operands)
      taken &= ~(last_users[operand] == id ? bits_of(registers[operand], values[operand].kind) : 0);
    if (instruction.kind == Kind::kVoid) continue;

    uint32_t reg = first_free(taken, instruction.kind, function.ins);
    if (instruction.op == Op::kParameter) {
      reg = instruction.literal;
    } else if (const ValueId partner = partner_of(instruction, last_users, id);
               partner != kNone && last_users[partner] == id) {
      reg = registers[partner];
    } else if (instruction.op == Op::kMove) {
      return std::nullopt;  // coalesce() may find that the copy is not needed.
    }
    registers[id] = reg;
    ever_taken |= bits_of(reg, instruction.kind);
    if (ever_taken >> kNarrowRegisters != 0) return std::nullopt;
    if (last_users[id] != id) taken |= bits_of(reg, instruction.kind);
  }
  return Allocation{.of_value = registers, .locals = std::bit_width(ever_taken) - function.ins};
}

}  // namespace dexlab::codegen
