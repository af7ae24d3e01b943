#include "dex/mutf8.h"

#include <algorithm>

#include "support/bytes.h"

namespace dexlab::dex {
namespace {

bool is_continuation(uint8_t byte) { return (byte & 0xc0) == 0x80; }

/// Eight bytes at a time: nearly every string is a plain name.
bool is_ascii_without_zero(std::string_view text) {
  constexpr uint64_t kOnes = 0x0101010101010101;
  uint64_t seen = 0;
  if (text.size() < 8) {
    for (const uint8_t byte : as_bytes(text)) seen |= byte | (byte - 1);
  }
  for (size_t i = 0; text.size() >= 8 && i < text.size(); i += 8) {
    const auto word = load<uint64_t>(&text[std::min(i, text.size() - 8)]);
    seen |= word | (word - kOnes);
  }
  return (seen & (kOnes << 7)) == 0;
}

/// The surrogate at the start of `bytes`, or 0.
uint32_t surrogate_at(Bytes bytes) {
  if (bytes.size() < 3 || bytes[0] != 0xed || bytes[1] < 0xa0) return 0;
  return 0xd000 | (bytes[1] & 0x3f) << 6 | (bytes[2] & 0x3f);
}

/// Appends `value` as a UTF-8 sequence of three or four bytes.
void append_sequence(std::string& text, uint32_t value, int length) {
  text += static_cast<char>((length == 3 ? 0xe0 : 0xf0) | value >> (6 * (length - 1)));
  for (int i = length - 2; i >= 0; --i) text += static_cast<char>(0x80 | (value >> (6 * i) & 0x3f));
}

}  // namespace

size_t utf16_length(std::string_view mutf8) {
  if (is_ascii_without_zero(mutf8)) return mutf8.size();
  size_t units = 0;
  for (Bytes rest = as_bytes(mutf8); !rest.empty(); ++units) {
    const uint8_t lead = rest[0];
    const size_t length = 1 + (lead >= 0x80 ? 1 : 0) + (lead >= 0xe0 ? 1 : 0);
    if (lead == 0 || is_continuation(lead) || lead >= 0xf0 || length > rest.size() ||
        !std::ranges::all_of(rest.subspan(1, length - 1), is_continuation)) {
      return kInvalidMutf8;
    }
    if ((lead == 0xc0 && rest[1] != 0x80) || lead == 0xc1 || (lead == 0xe0 && rest[1] < 0xa0)) {
      return kInvalidMutf8;
    }
    rest = rest.subspan(length);
  }
  return units;
}

bool mutf8_less(std::string_view a, std::string_view b) {
  const auto [in_a, in_b] = std::ranges::mismatch(a, b);
  return in_b != b.end() && (in_a == a.end() || sort_weight(*in_a) < sort_weight(*in_b));
}

std::string mutf8_to_utf8(std::string_view mutf8) {
  if (is_ascii_without_zero(mutf8)) return std::string(mutf8);
  std::string text;
  for (Bytes rest = as_bytes(mutf8); !rest.empty();) {
    size_t length = 1;
    if (const uint32_t high = surrogate_at(rest)) {
      const uint32_t low = surrogate_at(rest.subspan(3));
      const bool paired = high < 0xdc00 && low >= 0xdc00;
      length = paired ? 6 : 3;
      append_sequence(text, paired ? 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff)) : 0xfffd,
                      paired ? 4 : 3);
    } else if (as_text(rest).starts_with("\xc0\x80")) {
      length = 2;
      text += '\0';
    } else {
      text += static_cast<char>(rest[0]);
    }
    rest = rest.subspan(length);
  }
  return text;
}

std::string utf8_to_mutf8(std::string_view utf8) {
  std::string text;
  for (Bytes rest = as_bytes(utf8); !rest.empty();) {
    size_t length = 1;
    if (rest[0] >= 0xf0 && rest.size() >= 4) {
      length = 4;
      uint32_t point = rest[0] & 7;
      for (const uint8_t byte : rest.subspan(1, 3)) point = point << 6 | (byte & 0x3f);
      append_sequence(text, 0xd800 | ((point - 0x10000) >> 10 & 0x3ff), 3);
      append_sequence(text, 0xdc00 | (point & 0x3ff), 3);
    } else if (rest[0] == 0) {
      text += "\xc0\x80";
    } else {
      text += static_cast<char>(rest[0]);
    }
    rest = rest.subspan(length);
  }
  return text;
}

}  // namespace dexlab::dex
