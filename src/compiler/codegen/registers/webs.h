// Values that share a register because that saves a move, or because a debugger expects it.
#pragma once

#include "compiler/codegen/registers/live_ranges.h"

namespace dexlab::codegen {

struct Web {
  LiveRange* ranges;
  uint32_t width;
  /// The argument register of the parameter in it, or kNone.
  uint32_t argument = kNone;
  /// Uses by instructions that reach only the first 16 registers, and by those that reach 256.
  uint32_t narrow_uses = 0;
  uint32_t other_uses = 0;
  /// ART tracks a lock by register, so it cannot be copied down for monitor-enter and monitor-exit.
  bool is_lock = false;
  /// Webs whose register would allow a shorter instruction.
  ArenaVector<uint32_t> hints;
};

struct Webs {
  /// In order of their first definitions.
  std::span<Web> webs;
  /// By value, and by scope; kNone if it has no register.
  std::span<uint32_t> of_value;
  std::span<uint32_t> of_scope;
  ArenaVector<ValueId> range_calls;
};

Webs coalesce(Function& function, const LiveRanges& live);

/// For add, mul and their like: whether the /2addr form may take the second operand as its result.
bool is_commutative(dex::Opcode opcode);

}  // namespace dexlab::codegen
