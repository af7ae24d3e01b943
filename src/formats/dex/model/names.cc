#include "formats/dex/model/names.h"

#include <algorithm>
#include <array>

#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/mutf8.h"
#include "support/bytes.h"

namespace dexlab::dex {
namespace {

constexpr std::array<bool, 256> kPlainBytes = [] {
  std::array<bool, 256> plain{};
  for (int c = 0; c < 128; ++c) {
    plain[c] = (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '$' ||
               c == '-' || c == '_';
  }
  return plain;
}();

bool is_space(uint32_t unit) {
  return unit == ' ' || unit == 0xa0 || (unit >= 0x2000 && unit <= 0x200a) || unit == 0x202f;
}

/// The specification's SimpleNameChar, beyond ASCII and spaces.
bool is_name_unit(uint32_t unit) {
  return (unit >= 0xa1 && unit <= 0x1fff) || (unit >= 0x2010 && unit <= 0x2027) ||
         (unit >= 0x2030 && unit <= 0xd7ff) || (unit >= 0xe000 && unit <= 0xffef);
}

/// Takes one UTF-16 code unit.
uint32_t take_unit(std::string_view& text) {
  const Bytes bytes = as_bytes(text);
  const size_t length = bytes[0] < 0x80 ? 1 : bytes[0] < 0xe0 ? 2 : 3;
  uint32_t unit = length == 1 ? bytes[0] : bytes[0] & (0xff >> (length + 1));
  for (size_t i = 1; i < length; ++i) unit = unit << 6 | (bytes[i] & 0x3f);
  text.remove_prefix(length);
  return unit;
}

/// Takes a simple name up to the next slash or the end. False if it is empty or invalid.
bool take_simple_name(std::string_view& text) {
  const size_t size = text.size();
  while (true) {
    const auto* other =
        std::ranges::find_if_not(text, [](uint8_t byte) { return kPlainBytes[byte]; });
    text.remove_prefix(other - text.begin());
    if (text.empty() || text[0] == '/') return text.size() != size;
    const uint32_t unit = take_unit(text);
    const bool is_pair = unit >> 10 == 0x36 && !text.empty() && take_unit(text) >> 10 == 0x37;
    if (!is_pair && !is_space(unit) && !is_name_unit(unit)) return false;
  }
}

}  // namespace

bool is_member_name(std::string_view name) {
  return name == "<init>" || name == "<clinit>" || (take_simple_name(name) && name.empty());
}

bool has_valid_class_name(std::string_view descriptor) {
  descriptor.remove_prefix(descriptor.find_first_not_of('['));
  if (descriptor[0] != 'L') return true;
  for (std::string_view rest = internal_name(descriptor); take_simple_name(rest);
       rest.remove_prefix(1)) {
    if (rest.empty()) return true;
  }
  return false;
}

bool has_space(std::string_view name) {
  if (utf16_length(name) == name.size()) return name.find(' ') != std::string_view::npos;
  while (!name.empty()) {
    if (is_space(take_unit(name))) return true;
  }
  return false;
}

}  // namespace dexlab::dex
