// Writes moves and constant loads, and hands out the scratch registers at the bottom of the frame.
#pragma once

#include "compiler/codegen/emit/machine.h"

namespace dexlab::codegen {

/// What a move copies: a register, or a constant, which is loaded again instead. That is never
/// longer, and ART before API 23 miscompiles some moves of constants.
struct MoveSource {
  Kind kind;
  uint32_t reg;
  bool is_constant = false;
  int64_t bits = 0;
  /// It was put aside in a scratch register, to break a cycle of moves.
  bool is_parked = false;
};

struct Move {
  uint32_t to;
  MoveSource from;
};

class MoveEmitter {
 public:
  explicit MoveEmitter(Arena& arena) : arena_(arena) {}

  /// Starts the code for one SSA instruction or edge, with all scratch registers free.
  void begin(ArenaVector<MachineInstruction>& code, uint32_t origin) {
    code_ = &code;
    origin_ = origin;
    scratch_in_use_ = 0;
  }

  void emit(MachineInstruction instruction) {
    instruction.origin = origin_;
    code_->push_back(arena_, instruction);
  }

  uint16_t take_scratch(Kind kind) {
    scratch_in_use_ += width(kind);
    scratch_needed_ = std::max(scratch_needed_, scratch_in_use_);
    return scratch_in_use_ - width(kind);
  }
  /// An instruction's result may take the place of its operands.
  void free_scratch() { scratch_in_use_ = 0; }
  /// The most that were in use at once.
  uint32_t scratch_needed() const { return scratch_needed_; }

  void load_constant(uint32_t to, Kind kind, int64_t bits);
  void move(uint32_t to, const MoveSource& from);
  /// As if all sources were read before any register is written.
  void move_all(std::span<Move> moves);

 private:
  Arena& arena_;
  ArenaVector<MachineInstruction>* code_ = nullptr;
  uint32_t origin_ = 0;
  uint32_t scratch_in_use_ = 0;
  uint32_t scratch_needed_ = 0;
};

inline bool registers_overlap(uint32_t a, Kind a_kind, uint32_t b, Kind b_kind) {
  return a < b + width(b_kind) && b < a + width(a_kind);
}

}  // namespace dexlab::codegen
