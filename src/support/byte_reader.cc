#include "support/byte_reader.h"

namespace dexlab {

uint32_t ByteReader::long_uleb128() {
  uint32_t value = 0;
  for (int shift = 0; shift < 35; shift += 7) {
    const uint8_t byte = u8();
    value |= static_cast<uint32_t>(byte & 0x7f) << shift;
    if (byte < 0x80) return value;
  }
  fail("a LEB128 number is longer than five bytes");
}

int32_t ByteReader::sleb128() {
  const size_t start = offset();
  const uint32_t value = uleb128();
  const int spare_bits = 32 - (7 * static_cast<int>(offset() - start));
  if (spare_bits <= 0) return static_cast<int32_t>(value);
  return static_cast<int32_t>(value << spare_bits) >> spare_bits;
}

void ByteReader::throw_here(fmt::string_view format, fmt::format_args args) const {
  dexlab::fail("{}, offset {}: {}", origin_, offset(), fmt::vformat(format, args));
}

void ByteReader::fail_cut_short(uint64_t wanted) const {
  fail("cut short: {} more bytes are needed, {} are left", wanted, remaining());
}

void ByteReader::fail_past_end(uint64_t offset) const {
  dexlab::fail("{}: offset {} is past the end, at {}", origin_, offset, end_ - begin_);
}

}  // namespace dexlab
