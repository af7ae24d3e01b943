#include "formats/dex/write/assembler.h"

namespace dexlab::dex {
namespace {

constexpr uint8_t kShortBranch = 2;
constexpr uint8_t kLongBranch = 5;

/// Only goto/32 may jump to itself.
uint8_t jump_length(int32_t offset) {
  if (offset == 0 || !fits_signed(offset, 16)) return 3;
  return fits_signed(offset, 8) ? 1 : 2;
}

}  // namespace

void Assembler::reset(size_t label_count) {
  units_.clear();
  relocations_.clear();
  fixups_.clear();
  labels_.assign(label_count, {});
}

void Assembler::add(Fixup fixup) {
  fixup.position = units_.size();
  fixups_.push_back(fixup);
}

void Assembler::jump(Label target, uint8_t least_length) {
  add({.kind = Fixup::kJump, .length = least_length, .to = target});
}

void Assembler::branch(uint16_t first_unit, Label target) {
  add({.kind = Fixup::kBranch, .length = kShortBranch, .first_unit = first_unit, .to = target});
}

void Assembler::distance(Label from, Label to) {
  add({.kind = Fixup::kDistance, .length = 2, .to = to, .from = from});
}

void Assembler::align() { add({.kind = Fixup::kAlign}); }

/// Branches only ever grow, so this ends; nearly always after one round.
void Assembler::relax() {
  growth_.assign(fixups_.size() + 1, 0);
  for (bool grew = true; grew;) {
    for (size_t i = 0; i < fixups_.size(); ++i) {
      Fixup& fixup = fixups_[i];
      if (fixup.kind == Fixup::kAlign) fixup.length = (fixup.position + growth_[i]) % 2;
      growth_[i + 1] = growth_[i] + fixup.length;
    }
    grew = false;
    for (size_t i = 0; i < fixups_.size(); ++i) {
      Fixup& fixup = fixups_[i];
      if (fixup.kind != Fixup::kJump && fixup.kind != Fixup::kBranch) continue;
      uint8_t needed = jump_length(address(fixup.to) - (fixup.position + growth_[i]));
      if (fixup.kind == Fixup::kBranch) needed = needed == 3 ? kLongBranch : kShortBranch;
      grew |= needed > fixup.length;
      fixup.length = std::max(fixup.length, needed);
    }
  }
}

void Assembler::write_fixup(const Fixup& fixup, uint32_t at, uint16_t* out) const {
  switch (fixup.kind) {
    case Fixup::kAlign: std::fill_n(out, fixup.length, raw(Opcode::kNop)); return;
    case Fixup::kDistance: store(out, address(fixup.to) - address(fixup.from)); return;
    case Fixup::kJump: {
      const uint32_t offset = address(fixup.to) - at;
      out[0] = raw(Opcode::kGoto + (fixup.length - 1)) | (fixup.length == 1 ? offset << 8 : 0);
      if (fixup.length > 1) out[1] = offset;
      if (fixup.length > 2) out[2] = offset >> 16;
      return;
    }
    case Fixup::kBranch:
      out[0] = fixup.first_unit;
      out[1] = address(fixup.to) - at;
      if (fixup.length == kShortBranch) return;
      out[0] = (fixup.first_unit & 0xff00) | raw(negated(opcode_of(fixup.first_unit)));
      out[1] = kLongBranch;
      write_fixup({.kind = Fixup::kJump, .length = 3, .to = fixup.to}, at + 2, out + 2);
      return;
  }
}

void Assembler::finish(Code& code, Arena& arena) {
  relax();
  const std::span<uint16_t> out = arena.allocate<uint16_t>(units_.size() + growth_.back());
  const std::span<Relocation> relocations = arena.copy(relocations_);
  auto relocation = relocations.begin();
  uint32_t copied = 0;
  for (size_t i = 0; i <= fixups_.size(); ++i) {
    const uint32_t end = i < fixups_.size() ? fixups_[i].position : units_.size();
    std::copy(units_.begin() + copied, units_.begin() + end, out.begin() + copied + growth_[i]);
    copied = end;
    for (; relocation != relocations.end() && relocation->position < end; ++relocation) {
      relocation->position += growth_[i];
    }
    if (i < fixups_.size())
      write_fixup(fixups_[i], end + growth_[i], out.data() + end + growth_[i]);
  }
  code.instructions = out;
  code.relocations = relocations;
}

}  // namespace dexlab::dex
