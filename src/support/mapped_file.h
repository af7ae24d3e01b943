#pragma once

#include <string>
#include <utility>

#include "support/bytes.h"

namespace dexlab {

/// A regular file's bytes, read-only. They keep their address when the object moves.
class MappedFile {
 public:
  MappedFile() = default;
  /// Throws an Error that names the path.
  explicit MappedFile(const std::string& path);
  MappedFile(MappedFile&& other) noexcept { std::swap(bytes_, other.bytes_); }
  MappedFile& operator=(MappedFile&& other) noexcept {
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~MappedFile();

  Bytes bytes() const { return bytes_; }

 private:
  Bytes bytes_;
};

}  // namespace dexlab
