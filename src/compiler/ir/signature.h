#pragma once

#include <vector>

#include "compiler/ir/function.h"

namespace dexlab::ir {

/// The kinds that an instruction gives and takes.
struct Signature {
  Kind result = Kind::kVoid;
  std::vector<Kind> operands;
};

/// What the operation demands. Where it leaves a choice, the instruction's own kind or first
/// operand decides.
Signature signature_of(const Function& function, const Instruction& instruction);

}  // namespace dexlab::ir
