// The registers of a frame of at most 16, as the bits of a word. The arguments are numbered first.
#pragma once

#include <bit>

#include "compiler/codegen/target.h"

namespace dexlab::codegen {

constexpr uint32_t bits_of(uint32_t reg, Kind kind) {
  return (kind == Kind::kWide ? 3U : 1U) << reg;
}

/// The lowest free register, or pair. The last argument and the first local are not neighbours.
constexpr uint32_t first_free(uint32_t taken, Kind kind, uint32_t ins) {
  if (kind == Kind::kWide) taken |= taken >> 1 | (1U << ins) >> 1;
  return std::countr_one(taken);
}

}  // namespace dexlab::codegen
