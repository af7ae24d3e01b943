// Modified UTF-8, the encoding of strings in class files and DEX: UTF-16 code units of one to three
// bytes each, with zero as two bytes.
#pragma once

#include <string>
#include <string_view>

namespace dexlab::dex {

/// Overlong forms are invalid.
bool is_mutf8(std::string_view text);

/// The number of UTF-16 code units in valid text.
size_t utf16_length(std::string_view mutf8);

/// A byte's weight in DEX string order, which is that of UTF-16 code units. Bytes already sort that
/// way, but for zero, which is C0 80. No byte weighs 0, which is left for a string's end.
constexpr unsigned char sort_weight(char byte) {
  const auto value = static_cast<unsigned char>(byte);
  if (value == 0xc0) return 1;
  return value < 0xc0 ? value + 1 : value;
}

bool mutf8_less(std::string_view a, std::string_view b);
/// In bytes.
size_t common_prefix_length(std::string_view a, std::string_view b);

/// For display and for file names. A lone surrogate becomes U+FFFD.
std::string mutf8_to_utf8(std::string_view mutf8);
std::string utf8_to_mutf8(std::string_view utf8);

}  // namespace dexlab::dex
