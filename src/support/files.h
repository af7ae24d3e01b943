// Reading files whole, and writing them so that they appear whole or not at all.
#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "support/bytes.h"

namespace dexlab {

/// Everything in a file or a pipe.
std::string read_file(const std::string& path);

/// Replaces `path` in one step, creating its parent folders.
void write_file(const std::string& path, std::string_view content);

/// Files that are written under temporary names beside their targets and get their real names
/// together. Without commit(), destruction removes them and the folders that were made for them.
class StagedFiles {
 public:
  StagedFiles() = default;
  StagedFiles(const StagedFiles&) = delete;
  StagedFiles& operator=(const StagedFiles&) = delete;
  ~StagedFiles();

  /// May be called from several threads.
  void add(const std::string& path, Bytes content);
  void commit();

 private:
  struct File {
    std::string temporary;
    std::string path;
  };

  void create_parents(const std::string& path);

  std::mutex mutex_;
  std::vector<File> files_;
  std::vector<std::string> new_folders_;
};

}  // namespace dexlab
