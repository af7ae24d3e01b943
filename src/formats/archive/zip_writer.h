#pragma once

#include "support/byte_buffer.h"

namespace dexlab {

/// Builds an archive of up to 4 GiB in memory. Equal entries give equal bytes.
class ZipWriter {
 public:
  enum class Method : uint8_t { kStored, kDeflated };

  /// Stored entries are aligned to 4 bytes, so that DEX can be mapped straight from the archive.
  void add(std::string_view name, Bytes content, Method method = Method::kStored);

  /// The archive; with zip64 records if there are 65,535 entries or more.
  ByteBuffer finish();

 private:
  ByteBuffer archive_;
  ByteBuffer directory_;
  uint64_t count_ = 0;
};

}  // namespace dexlab
