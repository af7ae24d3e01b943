// Zip archives in memory, zip64 included. Only the central directory is believed: local headers
// may disagree with it, or leave sizes to a data descriptor.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/arena.h"
#include "support/byte_buffer.h"
#include "support/bytes.h"
#include "support/function_ref.h"

namespace dexlab {

namespace platform {
class File;
}

struct ZipEntry {
  std::string_view name;
  uint64_t size;
  uint64_t stored_size;
  uint64_t header_offset;
  uint32_t crc;
  uint16_t method;
  uint16_t flags;

  bool is_directory() const { return name.ends_with('/'); }
};

/// Borrows the archive's bytes. Its const functions may be called from several threads.
class ZipReader {
 public:
  static constexpr uint64_t kMaxEntrySize = uint64_t{1} << 30;

  /// Whether the bytes begin like an archive, or end like one that has a preamble.
  static bool is_zip(Bytes bytes);

  ZipReader(Bytes bytes, std::string origin);
  /// Takes the same time for any archive, as it leaves entries() empty; see read_record().
  static ZipReader without_entries(Bytes bytes, std::string origin);

  /// The same for a `file` that is mapped at `bytes`, which this does not touch: reading a
  /// directory into `buffer` costs less than mapping it in and out. Nothing if it is not an
  /// ordinary archive.
  static std::optional<ZipReader> with_directory_read(Bytes bytes, const platform::File& file,
                                                      std::string origin, ByteBuffer& buffer);

  const std::string& origin() const { return origin_; }
  /// In the directory's order.
  const std::vector<ZipEntry>& entries() const { return entries_; }
  /// A linear search; null if absent.
  const ZipEntry* find(std::string_view name) const;

  uint64_t directory_size() const { return directory_.size(); }
  /// The entry whose record is at `offset` in the directory. Moves `offset` to the next record.
  ZipEntry read_record(uint64_t& offset) const;

  /// The name that errors give an entry: "app.apk!classes.dex".
  std::string origin_of(const ZipEntry& entry) const;

  /// Refuses to read this many bytes if that is out of all proportion to the archive's size.
  void check_expansion(uint64_t size) const;

  /// An entry's content, checked against its CRC. It is inflated or copied into `arena`, so it
  /// stays as it is if the archive's file changes.
  Bytes read(const ZipEntry& entry, Arena& arena) const;
  /// The same, in memory of its own.
  ByteBuffer read(const ZipEntry& entry) const;
  /// The entry's bytes as the archive has them, compressed or not. They are borrowed.
  Bytes stored_bytes(const ZipEntry& entry) const;

 private:
  ZipReader() = default;
  void release_pages_of(const ZipEntry& entry) const;
  Bytes read_into(const ZipEntry& entry, FunctionRef<uint8_t*(size_t)> allocate) const;

  Bytes bytes_;
  Bytes directory_;
  uint64_t directory_offset_ = 0;
  /// Bytes before the archive that its offsets do not count.
  uint64_t preamble_ = 0;
  std::string origin_;
  std::vector<ZipEntry> entries_;
};

}  // namespace dexlab
