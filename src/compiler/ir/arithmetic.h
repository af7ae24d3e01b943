#pragma once

#include "formats/dex/model/opcodes.h"

namespace dexlab::ir {

/// The integer operations, in DEX's order.
enum Operation : uint8_t { kAdd, kSub, kMul, kDiv, kRem, kAnd, kOr, kXor, kShl, kShr, kUshr };

/// For an opcode from add-int to ushr-long.
constexpr Operation operation_of(dex::Opcode opcode) {
  return static_cast<Operation>((opcode - dex::Opcode::kAddInt) % (kUshr + 1));
}

}  // namespace dexlab::ir
