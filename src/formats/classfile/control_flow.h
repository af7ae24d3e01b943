// Where control can go from a JVM instruction.
#pragma once

#include "formats/classfile/bytecode.h"

namespace dexlab::classfile {

constexpr bool is_conditional(Op op) {
  return in_range(op, Op::kIfeq, Op::kIfAcmpne) || op == Op::kIfnull || op == Op::kIfnonnull;
}

constexpr bool is_return(Op op) { return in_range(op, Op::kIreturn, Op::kReturn); }

/// A jsr counts as going on to the next instruction, where its subroutine returns.
constexpr bool falls_through(Op op) {
  return op != Op::kGoto && op != Op::kAthrow && !in_range(op, Op::kRet, Op::kReturn);
}

/// Calls `use(label)` for each target of a goto, conditional branch or switch.
template <typename Use>
void for_each_target(const Instruction& instruction, Use use) {
  if (instruction.op == Op::kSwitch) {
    use(instruction.table->default_target);
    for (const SwitchCase& item : instruction.table->cases) use(item.target);
  } else if (instruction.op == Op::kGoto || is_conditional(instruction.op)) {
    use(instruction.label);
  }
}

}  // namespace dexlab::classfile
