#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace dexlab {

/// Tells, without reading a file, whether it is still as it was. Any write changes the time of the
/// file's status, which no program can set back.
struct FileVersion {
  /// A hash of what all the names of the file have in common.
  uint64_t place;
  /// A hash of that, the size and the times.
  uint64_t version;
  /// A file system's clock ticks coarsely, so a file that just changed may change again unseen.
  bool has_settled;

  /// Nothing if no regular file is there.
  static std::optional<FileVersion> of(const std::string& path);

  /// Whether `path` still leads to this version.
  bool is_at(const std::string& path) const {
    const std::optional<FileVersion> now = of(path);
    return now && now->version == version;
  }
};

}  // namespace dexlab
