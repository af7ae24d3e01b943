// Where each value is live, over the blocks in their order. Instruction n reads its operands at
// position 2n and writes its result at 2n + 1; each block has a number of its own for its phis.
#pragma once

#include "compiler/codegen/target.h"

namespace dexlab::codegen {

/// A list of ranges, rising and disjoint. `to` is not included.
struct LiveRange {
  uint32_t from;
  uint32_t to;
  LiveRange* next;
};

bool overlap(const LiveRange* a, const LiveRange* b);
/// The union of two lists, made of their nodes.
LiveRange* join(LiveRange* a, LiveRange* b);

LiveRange* copy(const LiveRange* list, Arena& arena);

struct LiveRanges {
  /// By value; null for an instruction without a result.
  std::span<LiveRange*> ranges;
  /// By value: where the instruction reads its operands.
  std::span<uint32_t> positions;
  /// By variable, in a method with named locals: where a debugger needs it.
  std::span<LiveRange*> of_variable;
  /// One more than the highest position.
  uint32_t end = 0;
};

inline bool result_avoids_first_operand(const Function& function, const Instruction& instruction) {
  return (instruction.is(dex::Opcode::kLongToInt) &&
          Target(function).avoids_long_to_int_in_place()) ||
         (instruction.is(dex::Opcode::kAgetWide) && Target(function).avoids_aget_wide_in_place());
}

LiveRanges find_live_ranges(Function& function);

}  // namespace dexlab::codegen
