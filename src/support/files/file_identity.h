#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>

namespace dexlab {

/// What all the names of one file have in common, whatever links lead to it.
struct FileIdentity {
  uint64_t device;
  uint64_t number;
  /// Only on Windows can a file's number be this long.
  uint64_t high_number = 0;

  /// Nothing if there is no such file.
  static std::optional<FileIdentity> of(const std::string& path);

  auto operator<=>(const FileIdentity&) const = default;
};

}  // namespace dexlab
