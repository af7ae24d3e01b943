#include "compiler/codegen/lower/lowering.h"
#include "compiler/ir/arithmetic.h"

namespace dexlab::codegen {
namespace {

using dex::Opcode;

void choose_form(const Function& function, Instruction& instruction) {
  Operation operation = operation_of(instruction.opcode);
  const std::optional<int64_t> right = function.constant(instruction.operands[1]);
  const bool left_can_be_literal = operation <= kMul || (operation >= kAnd && operation <= kXor);
  const std::optional<int64_t> chosen =
      right || !left_can_be_literal ? right : function.constant(instruction.operands[0]);
  if (!chosen) return;

  const std::span<ValueId> other = instruction.operands.subspan(right ? 0 : 1, 1);
  const bool is_long = instruction.kind == Kind::kWide;
  int64_t literal = *chosen;
  if (operation == kXor && literal == -1) {
    instruction.opcode = is_long ? Opcode::kNotLong : Opcode::kNotInt;
    instruction.operands = other;
    return;
  }
  if (is_long) return;
  if (operation >= kShl) literal &= 31;
  // The literal form of subtraction is the reversed one.
  if (operation == kSub && right) {
    operation = kAdd;
    literal = -literal;
  }
  if (!fits_signed(literal, 16)) return;
  instruction.opcode =
      (fits_signed(literal, 8) ? Opcode::kAddIntLit8 : Opcode::kAddIntLit16) + operation;
  instruction.operands = other;
  instruction.literal = literal;
}

}  // namespace

void choose_literal_forms(Function& function) {
  function.for_each_instruction([&](ValueId id) {
    if (in_range(function[id].opcode, Opcode::kAddInt, Opcode::kUshrLong))
      choose_form(function, function[id]);
  });
}

}  // namespace dexlab::codegen
