// What resources.arsc and binary XML are made of. The reference is androidfw's ResourceTypes.h.
#pragma once

#include <string>
#include <vector>

#include "support/byte_reader.h"

namespace dexlab::android {

/// Longer names and values are cut, so that a file cannot multiply one long string by using it
/// often.
inline constexpr size_t kLongestText = 1024;

enum class ChunkType : uint16_t {
  kStringPool = 0x001,
  kTable = 0x002,
  kXml = 0x003,
  kStartElement = 0x102,
  kEndElement = 0x103,
  kResourceMap = 0x180,
  kPackage = 0x200,
  kType = 0x201,
  kTypeSpec = 0x202,
};

/// The kinds of Res_value that are read.
enum class ValueType : uint8_t {
  kReference = 0x01,
  kString = 0x03,
  kDecimal = 0x10,
  kHexadecimal = 0x11,
  kBoolean = 0x12,
};

struct Chunk {
  ChunkType type;
  /// Offsets in the file.
  size_t start;
  size_t end;
  /// What follows the type and the sizes.
  ByteReader header;
  ByteReader body;

  /// A cursor at an offset from the chunk's start, which cannot pass its end.
  ByteReader at(uint64_t offset) const { return body.at(start + offset); }
};

Chunk read_chunk(ByteReader& reader);

/// Some bytes of a file.
struct Extent {
  size_t offset = 0;
  size_t size = 0;
};

class StringPool {
 public:
  /// An empty pool, for a file that has none.
  explicit StringPool(std::string_view origin = "") : chunk_{.body = ByteReader({}, origin)} {}
  explicit StringPool(const Chunk& chunk);

  uint32_t size() const { return count_; }
  /// As UTF-8, whichever encoding the pool has.
  std::string text(uint32_t index) const;
  /// Adds the string's bytes, those of its styles, and their places in the pool's index.
  void add_extents(uint32_t index, std::vector<Extent>& extents) const;

 private:
  struct Encoded {
    Extent whole;
    Bytes characters;
  };
  Encoded find(uint32_t index) const;
  uint32_t slot(uint64_t index) const;

  Chunk chunk_{};
  uint32_t count_ = 0;
  uint32_t style_count_ = 0;
  uint32_t strings_start_ = 0;
  uint32_t styles_start_ = 0;
  bool is_utf8_ = false;
};

}  // namespace dexlab::android
