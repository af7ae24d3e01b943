// Register allocation. A value keeps one register for life; where an instruction cannot reach that
// register, instruction selection copies it through a few scratch registers at the frame's bottom.
#pragma once

#include <optional>

#include "compiler/codegen/target.h"

namespace dexlab::codegen {

/// Registers are numbered here with the arguments first, though a frame has them last.
struct Allocation {
  /// By value, and by scope; kNone if it has none.
  std::span<uint32_t> of_value;
  std::span<uint32_t> of_scope;
  /// By value, for a range call: the first of the registers in which it takes its arguments.
  std::span<uint32_t> range_start;
  /// Registers other than the arguments.
  uint32_t locals = 0;
};

Allocation allocate_registers(Function& function);

/// A short cut that allocate_registers() tries first. Empty if the method is not simple enough.
std::optional<Allocation> allocate_straight_line(Function& function);

}  // namespace dexlab::codegen
