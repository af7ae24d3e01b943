#include "formats/dex/model/mutf8.h"

#include <algorithm>
#include <array>

#include "support/bytes.h"

namespace dexlab::dex {
namespace {

constexpr bool is_continuation(uint8_t byte) { return (byte & 0xc0) == 0x80; }

/// Kotlin's metadata is binary data in strings, where branches cannot be predicted. So a state
/// machine checks them: a byte's row holds the next state for each state, at that state's shift.
enum State : uint8_t {
  kInvalid = 0,
  kBetween = 6,
  kOneLeft = 12,
  kTwoLeft = 18,
  kAfterC0 = 24,
  kAfterE0 = 30
};

constexpr State state_after_lead(uint8_t byte) {
  if (byte < 0x80) return byte == 0 ? kInvalid : kBetween;
  if (byte == 0xc0 || byte == 0xe0) return byte == 0xc0 ? kAfterC0 : kAfterE0;
  if (byte < 0xc2 || byte >= 0xf0) return kInvalid;
  return byte < 0xe0 ? kOneLeft : kTwoLeft;
}

constexpr std::array<uint64_t, 256> kTransitions = [] {
  std::array<uint64_t, 256> rows{};
  for (unsigned byte = 0; byte < rows.size(); ++byte) {
    const auto add = [&](State from, State to) { rows[byte] |= uint64_t{to} << from; };
    add(kBetween, state_after_lead(byte));
    if (!is_continuation(byte)) continue;
    add(kOneLeft, kBetween);
    add(kTwoLeft, kOneLeft);
    if (byte == 0x80) add(kAfterC0, kBetween);
    if (byte >= 0xa0) add(kAfterE0, kOneLeft);
  }
  return rows;
}();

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

bool is_mutf8(std::string_view text) {
  if (is_ascii_without_zero(text)) return true;
  uint64_t state = kBetween;
  for (const uint8_t byte : as_bytes(text)) state = kTransitions[byte] >> (state & 63);
  return (state & 63) == kBetween;
}

size_t utf16_length(std::string_view mutf8) {
  if (is_ascii_without_zero(mutf8)) return mutf8.size();
  size_t units = 0;
  for (const uint8_t byte : as_bytes(mutf8)) units += is_continuation(byte) ? 0 : 1;
  return units;
}

size_t common_prefix_length(std::string_view a, std::string_view b) {
  const size_t shorter = std::min(a.size(), b.size());
  size_t length = 0;
  for (; length + 8 <= shorter; length += 8) {
    const uint64_t difference = load<uint64_t>(&a[length]) ^ load<uint64_t>(&b[length]);
    if (difference != 0) return length + (std::countr_zero(difference) / 8);
  }
  while (length < shorter && a[length] == b[length]) ++length;
  return length;
}

bool mutf8_less(std::string_view a, std::string_view b) {
  const size_t at = common_prefix_length(a, b);
  return at != b.size() && (at == a.size() || sort_weight(a[at]) < sort_weight(b[at]));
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
