#include "formats/android/chunks.h"

#include "formats/dex/model/mutf8.h"

namespace dexlab::android {
namespace {

constexpr size_t kChunkStart = 8;
constexpr size_t kSlotSize = sizeof(uint32_t);

/// A length is one unit, or two if the first has its top bit set.
template <typename Unit>
uint32_t read_length(ByteReader& reader) {
  constexpr int kBits = 8 * sizeof(Unit);
  constexpr uint32_t kIsLong = 1U << (kBits - 1);
  const uint32_t first = reader.read<Unit>();
  return (first & kIsLong) == 0 ? first : ((first & ~kIsLong) << kBits) | reader.read<Unit>();
}

/// Modified UTF-8 encodes each UTF-16 unit by itself.
std::string utf16_to_mutf8(Bytes units) {
  std::string text;
  for (size_t i = 0; i < units.size(); i += 2) {
    const auto unit = load<uint16_t>(&units[i]);
    if (unit != 0 && unit < 0x80) {
      text += static_cast<char>(unit);
      continue;
    }
    if (unit >= 0x800) text += static_cast<char>(0xe0 | (unit >> 12));
    text += static_cast<char>((unit >= 0x800 ? 0x80 : 0xc0) | ((unit >> 6) & 0x3f));
    text += static_cast<char>(0x80 | (unit & 0x3f));
  }
  return text;
}

}  // namespace

Chunk read_chunk(ByteReader& reader) {
  const size_t start = reader.offset();
  const auto type = reader.read<ChunkType>();
  const uint16_t header_size = reader.u16();
  const uint32_t size = reader.u32();
  if (header_size < kChunkStart || size < header_size) reader.fail("a chunk's sizes are damaged");
  const ByteReader header = reader.part(header_size - kChunkStart);
  const ByteReader body = reader.part(size - header_size);
  return {type, start, start + size, header, body};
}

StringPool::StringPool(const Chunk& chunk) : chunk_(chunk) {
  constexpr uint32_t kUtf8Flag = 1 << 8;
  ByteReader header = chunk.header;
  count_ = chunk.body.checked_count(header.u32(), kSlotSize);
  style_count_ = chunk.body.checked_count(header.u32(), kSlotSize);
  is_utf8_ = (header.u32() & kUtf8Flag) != 0;
  strings_start_ = header.u32();
  styles_start_ = header.u32();
}

uint32_t StringPool::slot(uint64_t index) const {
  return chunk_.body.at(chunk_.body.offset() + (index * kSlotSize)).u32();
}

StringPool::Encoded StringPool::find(uint32_t index) const {
  if (index >= count_) chunk_.body.fail("string {} is not in the pool", index);
  ByteReader reader = chunk_.at(uint64_t{strings_start_} + slot(index));
  const size_t start = reader.offset();
  // A UTF-8 string states its length in UTF-16 units first.
  if (is_utf8_) read_length<uint8_t>(reader);
  const uint64_t length =
      is_utf8_ ? read_length<uint8_t>(reader) : uint64_t{2} * read_length<uint16_t>(reader);
  const Bytes characters = reader.bytes(length);
  reader.skip(is_utf8_ ? 1 : 2);
  return {{start, reader.offset() - start}, characters};
}

std::string StringPool::text(uint32_t index) const {
  Bytes characters = find(index).characters;
  characters = characters.first(std::min(characters.size(), kLongestText * (is_utf8_ ? 1 : 2)));
  // aapt2 writes a character beyond U+FFFF as two surrogates, also in UTF-8.
  const std::string text = is_utf8_ ? std::string(as_text(characters)) : utf16_to_mutf8(characters);
  return dex::is_mutf8(text) ? dex::mutf8_to_utf8(text) : text;
}

void StringPool::add_extents(uint32_t index, std::vector<Extent>& extents) const {
  const size_t slots = chunk_.body.offset();
  extents.push_back(find(index).whole);
  extents.push_back({slots + (index * kSlotSize), kSlotSize});
  if (index >= style_count_) return;
  const uint64_t style = uint64_t{count_} + index;
  extents.push_back({slots + (style * kSlotSize), kSlotSize});
  const size_t start = chunk_.at(uint64_t{styles_start_} + slot(style)).offset();
  const size_t end = index + 1 < style_count_
                         ? chunk_.at(uint64_t{styles_start_} + slot(style + 1)).offset()
                         : chunk_.end;
  if (end > start) extents.push_back({start, end - start});
}

}  // namespace dexlab::android
