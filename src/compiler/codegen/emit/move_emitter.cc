#include "compiler/codegen/emit/move_emitter.h"

#include "formats/dex/model/code_size.h"

namespace dexlab::codegen {

void MoveEmitter::load_constant(uint32_t to, Kind kind, int64_t bits) {
  const uint32_t in_use = scratch_in_use_;
  const uint16_t reg = to < kByteRegisters ? to : take_scratch(kind);
  emit({.opcode = dex::constant_opcode(kind == Kind::kWide, bits, reg < kNarrowRegisters),
        .registers = {reg},
        .operand = bits});
  move(to, {kind, reg});
  scratch_in_use_ = in_use;
}

void MoveEmitter::move(uint32_t to, const MoveSource& from) {
  if (to == from.reg) return;
  if (from.is_constant) {
    load_constant(to, from.kind, from.bits);
    return;
  }
  // Each kind has three forms, for 4-bit registers, an 8-bit destination, and any.
  const int form = std::max(to, from.reg) < kNarrowRegisters ? 0 : to < kByteRegisters ? 1 : 2;
  emit({.opcode = dex::Opcode::kMove + ((3 * (dex::raw(from.kind) - 1)) + form),
        .registers = {static_cast<uint16_t>(to), static_cast<uint16_t>(from.reg)}});
}

void MoveEmitter::move_all(std::span<Move> moves) {
  // Constants read nothing, so they can wait until the rest is done.
  // std::partition would leave their order, and so the output, to the standard library.
  size_t pending = moves.size();
  for (size_t i = 0; i < pending; ++i) {
    if (!moves[i].from.is_constant) continue;
    do {
      --pending;
    } while (pending > i && moves[pending].from.is_constant);
    std::swap(moves[i], moves[pending]);
  }
  const std::span<const Move> constants = moves.subspan(pending);
  const uint32_t held = scratch_in_use_;
  uint32_t parked = 0;
  const auto reader_of = [&](const Move& writer) {
    return std::find_if(moves.begin(), moves.begin() + pending, [&](const Move& other) {
      return &other != &writer && !other.from.is_parked &&
             registers_overlap(writer.to, writer.from.kind, other.from.reg, other.from.kind);
    });
  };
  while (pending != 0) {
    const size_t before = pending;
    for (size_t i = pending; i-- != 0;) {
      if (reader_of(moves[i]) != moves.begin() + pending) continue;
      move(moves[i].to, moves[i].from);
      if (moves[i].from.is_parked && --parked == 0) scratch_in_use_ = held;
      moves[i] = moves[--pending];
    }
    if (pending != before) continue;
    // Only cycles are left. Parking one source breaks one.
    MoveSource& source = reader_of(moves[0])->from;
    const uint32_t scratch = take_scratch(source.kind);
    move(scratch, source);
    source = {.kind = source.kind, .reg = scratch, .is_parked = true};
    ++parked;
  }
  for (const Move& item : constants) move(item.to, item.from);
}

}  // namespace dexlab::codegen
