// Writes the state machine of a debug_info_item.
#pragma once

#include <vector>

#include "formats/dex/model/program.h"
#include "support/byte_buffer.h"

namespace dexlab::dex {

/// The operands that follow an opcode, a letter each: 'n' a LEB128 number, 's' a string index and
/// 't' a type index.
constexpr std::string_view debug_operands(uint8_t opcode) {
  switch (opcode) {
    case kDebugAdvancePc:
    case kDebugAdvanceLine:
    case kDebugEndLocal:
    case kDebugRestartLocal: return "n";
    case kDebugStartLocal: return "nst";
    case kDebugStartLocalExtended: return "nsts";
    case kDebugSetFile: return "s";
    default: return "";
  }
}

/// Reusable: finish() leaves it empty. Addresses must not decrease.
class DebugInfoBuilder {
 public:
  /// For the header, and for opcodes that do not move the address.
  ByteBuffer& bytes() { return bytes_; }
  /// An id of 0 is written as "none".
  void index(IndexKind kind, uint32_t id);

  void advance_to(uint32_t address);
  /// Adds a row to the line table.
  void position(uint32_t address, int32_t line_change);

  /// The caller has written kDebugEndSequence.
  DebugInfo finish(Arena& arena);
  void clear();

 private:
  ByteBuffer bytes_;
  std::vector<Relocation> relocations_;
  uint32_t address_ = 0;
};

}  // namespace dexlab::dex
