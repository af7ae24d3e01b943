#pragma once

#include <sys/stat.h>

#include <compare>
#include <optional>
#include <string>

namespace dexlab {

/// What all the names of one file have in common, whatever links lead to it.
struct FileIdentity {
  dev_t device;
  ino_t inode;

  static FileIdentity of(const struct stat& status) { return {status.st_dev, status.st_ino}; }
  /// Nothing if there is no such file.
  static std::optional<FileIdentity> of(const std::string& path) {
    struct stat status {};
    return stat(path.c_str(), &status) == 0 ? std::optional(of(status)) : std::nullopt;
  }

  auto operator<=>(const FileIdentity&) const = default;
};

}  // namespace dexlab
