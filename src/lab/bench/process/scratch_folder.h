#pragma once

#include <filesystem>

#include "support/files/file_descriptor.h"

namespace dexlab::bench {

/// A new folder in the temporary directory, removed with its contents on destruction.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

  /// Whether `path` is, or was, the scratch folder of a process that no longer runs.
  static bool is_abandoned(const std::filesystem::path& path);

  /// Removes those that this user's killed processes left behind.
  static void remove_abandoned();

 private:
  std::filesystem::path path_;
  FileDescriptor lock_;
};

/// Makes `folder` exist and be empty, and returns it.
std::filesystem::path empty_folder(const std::filesystem::path& folder);

}  // namespace dexlab::bench
