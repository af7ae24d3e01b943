// The limits of DEX's instructions, and the bugs of ART that code for an API level must avoid.
// docs/compiler.md lists those bugs, and tests/art/tools/CodeChecker proves them absent.
#pragma once

#include "compiler/ir/function.h"

namespace dexlab::codegen {

// Code generation works on the IR throughout.
using namespace ir;

/// Most instructions have four bits for a register, or eight.
constexpr uint32_t kNarrowRegisters = 16;
constexpr uint32_t kByteRegisters = 256;

/// A call with more argument words than this needs them in consecutive registers.
constexpr uint32_t kMostListedRegisters = 5;

inline bool is_range_call(const Function& function, const Instruction& instruction) {
  return instruction.operands.size() > 2 && instruction.op == Op::kInvoke &&
         function.argument_words(instruction) > kMostListedRegisters;
}

class Target {
 public:
  explicit Target(const Function& function) : options_(function.options) {}

  bool has_filled_strings() const { return is_from(19); }
  bool avoids_reusing_receiver() const { return !is_from(23) || options_.debug; }
  bool avoids_mul_2addr() const { return !is_from(23); }
  bool avoids_long_to_int_in_place() const { return !is_from(23); }
  bool avoids_bare_forwarding_constructor() const { return !is_from(23); }
  bool avoids_handler_at_loop_header() const {
    return !is_from(23) && (!options_.debug || options_.keeps_references);
  }
  bool avoids_overlapping_longs() const { return !is_from(24); }
  bool avoids_leading_long_multiply() const { return !is_from(24); }
  bool avoids_many_self_calls() const { return !is_from(24); }
  bool avoids_filled_object_arrays() const { return !is_from(24); }
  bool avoids_aget_wide_in_place() const { return !is_from(28); }
  bool avoids_move_before_instance_of() const { return !is_from(29); }
  bool avoids_shared_move_exception() const { return !is_from(29); }
  bool avoids_returning_absent_classes() const { return !is_from(33); }
  bool avoids_interface_calls_to_object() const { return !is_from(34); }

 private:
  bool is_from(int api) const { return options_.min_api >= api; }

  const Options& options_;
};

/// Whether nothing may write to the register in which `this` arrives.
inline bool keeps_receiver(const Function& function) {
  return function.has_receiver && Target(function).avoids_reusing_receiver();
}

}  // namespace dexlab::codegen
