#pragma once

#include <string>
#include <utility>

#include "support/arena.h"
#include "support/bytes.h"

namespace dexlab {

/// A regular file's bytes, read-only. They keep their address when the object moves. They change if
/// the file does, and read as zeros where it was cut short: parse a stable_copy() of them.
class MappedFile {
 public:
  MappedFile() = default;
  /// Throws an Error that names the path.
  explicit MappedFile(const std::string& path);
  MappedFile(MappedFile&& other) noexcept { std::swap(region_, other.region_); }
  MappedFile& operator=(MappedFile&& other) noexcept {
    std::swap(region_, other.region_);
    return *this;
  }
  ~MappedFile();

  Bytes bytes() const;
  /// False once some part could not be read.
  bool is_whole() const;

  struct Region;

 private:
  Region* region_ = nullptr;
};

/// Gives back the memory of bytes that are mapped from a file; they can still be read afterwards.
void release_pages(Bytes bytes);

/// A copy that no change to a file can reach. The mapped pages of a large one are given back.
Bytes stable_copy(Bytes bytes, Arena& arena);

}  // namespace dexlab
