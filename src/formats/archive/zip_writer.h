#pragma once

#include <memory>
#include <string>

#include "support/byte_buffer.h"

struct libdeflate_compressor;

namespace dexlab {

class ZipReader;
struct ZipEntry;

struct DeflatedEntry {
  std::string data;
  /// Both are of the content.
  uint64_t size = 0;
  uint32_t crc = 0;
};

/// Compresses entries apart from their archive, so that several threads can, each with its own.
class Deflater {
 public:
  DeflatedEntry deflate(Bytes content);

 private:
  /// Made when it is first needed.
  std::shared_ptr<libdeflate_compressor> compressor_;
  ByteBuffer buffer_;
};

/// Builds an archive of up to 4 GiB in memory. Equal entries give equal bytes.
class ZipWriter {
 public:
  enum class Method : uint8_t { kStored, kDeflated };

  /// Stored entries are aligned to 4 bytes, so that DEX can be mapped straight from the archive.
  void add(std::string_view name, Bytes content, Method method = Method::kStored);
  void add_deflated(std::string_view name, const DeflatedEntry& entry);
  /// Adds another archive's entry, which ZipReader::read() accepts, without compressing it again.
  void copy(std::string_view name, const ZipReader& archive, const ZipEntry& entry);

  /// The archive; with zip64 records if there are 65,535 entries or more.
  ByteBuffer finish(std::string_view comment = {});

 private:
  void append(std::string_view name, Bytes stored, uint64_t size, uint32_t crc, Method method);

  Deflater deflater_;
  ByteBuffer archive_;
  ByteBuffer directory_;
  uint64_t count_ = 0;
};

}  // namespace dexlab
