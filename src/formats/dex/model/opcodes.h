// The DEX instruction set, described once. Decoders, encoders and analysers all consult this table.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "formats/dex/model/format.h"

namespace dexlab::dex {

enum class Opcode : uint8_t {
#define DEX_OPCODE(value, name, ...) name = (value),
#include "formats/dex/model/opcodes.inc"
#undef DEX_OPCODE
};

/// The specification's format ids, whose first digit is the length in 16-bit code units.
// clang-format off
enum class Format : uint8_t {
  kUnused,
  k10x, k12x, k11n, k11x, k10t,
  k20t, k22x, k21t, k21s, k21h, k21c, k23x, k22b, k22t, k22s, k22c,
  k30t, k32x, k31i, k31t, k31c, k35c, k3rc,
  k45cc, k4rcc,
  k51l,
};
// clang-format on

struct OpcodeInfo {
  std::string_view mnemonic;
  Format format = Format::kUnused;
  /// What the second code unit refers to. 45cc and 4rcc also have a proto in the fourth.
  IndexKind index = IndexKind::kNone;
  /// As ART's verifier sees it: by opcode, whatever the operands.
  bool throws = false;
  /// In code units; 0 for an unused opcode.
  uint8_t length = 0;

  constexpr bool can_throw() const { return throws; }
  /// Whether its two registers have only four bits each.
  constexpr bool has_narrow_registers() const {
    return format == Format::k12x || format == Format::k22c || format == Format::k22t ||
           format == Format::k22s;
  }
};

inline constexpr std::array<OpcodeInfo, 256> kOpcodes = [] {
  constexpr bool kThrows = true;
  constexpr bool kSafe = false;
  std::array<OpcodeInfo, 256> table{};
#define DEX_OPCODE(value, name, mnemonic, format, index, throws) \
  table[value] = {mnemonic, Format::format, IndexKind::index, throws, #format[1] - '0'};
#include "formats/dex/model/opcodes.inc"
#undef DEX_OPCODE
  return table;
}();

constexpr const OpcodeInfo& info(Opcode opcode) { return kOpcodes[static_cast<uint8_t>(opcode)]; }

constexpr Opcode opcode_of(uint16_t first_unit) { return static_cast<Opcode>(first_unit & 0xff); }

/// Related opcodes are laid out in regular runs, so variants are found by distance.
constexpr Opcode operator+(Opcode opcode, int distance) {
  return static_cast<Opcode>(static_cast<int>(opcode) + distance);
}
constexpr int operator-(Opcode a, Opcode b) { return static_cast<int>(a) - static_cast<int>(b); }

constexpr bool in_range(Opcode opcode, Opcode first, Opcode last) {
  return opcode >= first && opcode <= last;
}

/// First code units of the data that lies among the instructions.
constexpr uint16_t kPackedSwitchPayload = 0x0100;
constexpr uint16_t kSparseSwitchPayload = 0x0200;
constexpr uint16_t kArrayDataPayload = 0x0300;

constexpr bool is_payload(uint16_t first_unit) {
  return first_unit == kPackedSwitchPayload || first_unit == kSparseSwitchPayload ||
         first_unit == kArrayDataPayload;
}

/// The code units of the instruction or payload that `code` begins with; 0 if the opcode is unused
/// or `code` is too short for it.
inline size_t instruction_length(std::span<const uint16_t> code) {
  uint64_t length = info(opcode_of(code[0])).length;
  if (is_payload(code[0])) [[unlikely]] {
    if (code.size() < (code[0] == kSparseSwitchPayload ? 2 : 4)) return 0;
    if (code[0] == kPackedSwitchPayload) length = 4 + (2 * uint64_t{code[1]});
    if (code[0] == kSparseSwitchPayload) length = 2 + (4 * uint64_t{code[1]});
    if (code[0] == kArrayDataPayload) {
      length = 4 + (((uint64_t{code[1]} * load<uint32_t>(&code[2])) + 1) / 2);
    }
  }
  return length <= code.size() ? length : 0;
}

static_assert(info(Opcode::kConstWide).length == 5 && kOpcodes[0x3e].length == 0);
static_assert(Opcode::kAddInt2addr - Opcode::kAddInt ==
              Opcode::kRemDouble2addr - Opcode::kRemDouble);
static_assert(Opcode::kInvokeVirtualRange - Opcode::kInvokeVirtual ==
              Opcode::kInvokeInterfaceRange - Opcode::kInvokeInterface);
static_assert(Opcode::kAgetShort - Opcode::kAget == Opcode::kSputShort - Opcode::kSput);

}  // namespace dexlab::dex
