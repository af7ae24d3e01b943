// The forms that DEX has for constants and switches, and what each costs in code units.
#pragma once

#include "formats/dex/model/opcodes.h"
#include "support/bytes.h"

namespace dexlab::dex {

/// The shortest instruction that loads these bits. const/4 reaches only the first 16 registers.
constexpr Opcode constant_opcode(bool wide, int64_t bits, bool low_register = true) {
  using enum Opcode;
  if (wide) {
    if (fits_signed(bits, 16)) return kConstWide16;
    if ((bits & 0xffffffffffff) == 0) return kConstWideHigh16;
    return fits_signed(bits, 32) ? kConstWide32 : kConstWide;
  }
  if (fits_signed(bits, 16)) return fits_signed(bits, 4) && low_register ? kConst4 : kConst16;
  return (bits & 0xffff) == 0 ? kConstHigh16 : kConst;
}

constexpr uint32_t constant_size(bool wide, int64_t bits) {
  return info(constant_opcode(wide, bits)).length;
}

/// Keys are in rising order, here and below.
inline uint64_t packed_switch_size(std::span<const int32_t> keys) {
  return 7 + (2 * (int64_t{keys.back()} - keys.front() + 1));
}

inline uint64_t sparse_switch_size(std::span<const int32_t> keys) { return 5 + (4 * keys.size()); }

}  // namespace dexlab::dex
