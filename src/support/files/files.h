// Reading files whole, and writing them so that they appear whole or not at all. A signal whose
// handler returns ends a wait for a pipe with an Error, unless the handler has SA_RESTART.
#pragma once

#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "support/bytes.h"
#include "support/files/file_identity.h"

namespace dexlab {

/// Everything in a file or a pipe. A pipe may give 1 GiB.
std::string read_file(const std::string& path);

/// Replaces `path` in one step, creating its parent folders.
void write_file(const std::string& path, std::string_view content);

/// Whether output to `path` is sent, not stored: it is a pipe, a device or an open descriptor.
bool is_stream(const std::string& path);

/// Files that are written under temporary names beside their targets and get their real names
/// together. Without commit(), destruction removes them and the folders that were made for them.
/// Symbolic links are written through, and a file that is replaced passes on its mode.
class StagedFiles {
 public:
  StagedFiles();
  StagedFiles(const StagedFiles&) = delete;
  StagedFiles& operator=(const StagedFiles&) = delete;
  ~StagedFiles();

  /// May be called from several threads. Two paths that lead to one file are an error.
  void add(const std::string& path, Bytes content);
  /// For a file that is written after the commit: fails now if add() would.
  void reserve(const std::string& path);
  void add_folder(const std::string& path);
  /// Has commit() delete a file.
  void remove(const std::string& path);
  /// Has commit() delete a folder if that leaves it empty. Give inner folders first.
  void remove_if_empty(const std::string& folder);
  void commit();

 private:
  struct File {
    std::string temporary;
    std::string path;
  };
  struct Stream {
    std::string path;
    std::string content;
  };

  void claim(const std::string& path, const std::string& target);
  void create_parents(const std::string& path);

  /// Sets the names of the temporary files apart from those of all other jobs.
  uint64_t token_;
  std::mutex mutex_;
  std::vector<File> files_;
  std::vector<Stream> streams_;
  std::vector<std::string> removals_;
  std::vector<std::string> emptied_folders_;
  std::vector<std::string> new_folders_;
  /// Each target, as its folder and its name.
  std::set<std::pair<FileIdentity, std::string>> claimed_;
};

}  // namespace dexlab
