// The files that one job reads. It can tell afterwards whether any of them changed meanwhile, and
// whether an output would replace one. All its functions may be called from several threads.
#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <string>

#include "support/files/file_identity.h"
#include "support/files/mapped_file.h"
#include "support/function_ref.h"

namespace dexlab {
namespace platform {
struct FileStatus;
}

class InputFiles {
 public:
  /// The content of a file or a pipe, for as long as this object lasts. A large file is mapped, so
  /// parse a stable_copy() of it.
  Bytes open(const std::string& path);
  /// Counts a file that is read in another way. Returns its size, or nothing if no regular file is
  /// there.
  std::optional<uint64_t> watch(const std::string& path);

  /// The path under which this file was opened or watched, or null.
  const std::string* find(FileIdentity file) const;

  /// Gives back the memory of the files that are mapped. They can still be read.
  void release_pages() const;

  /// Throws an Error if a file is no longer as it was when it was opened or watched.
  void check_unchanged() const;
  /// Runs `work`. If that fails and a file has changed, the change is what is reported.
  void blame_changes(FunctionRef<void()> work) const;

 private:
  struct Version {
    FileIdentity identity;
    uint64_t size;
    /// Not the time of the last change of status: sandboxes make hard links to inputs all the time.
    int64_t modified;

    static Version of(const platform::FileStatus& status);
    bool operator==(const Version&) const = default;
  };
  struct File {
    std::string path;
    Version version;
    MappedFile mapped;
  };

  void add(const std::string& path, const platform::FileStatus& status, MappedFile mapped);

  mutable std::mutex mutex_;
  std::deque<File> files_;
  std::map<FileIdentity, const std::string*> paths_;
  /// Small files, and what pipes gave.
  std::deque<std::string> contents_;
};

/// A regular file's content, copied into `arena`.
Bytes read_file(const std::string& path, Arena& arena);

}  // namespace dexlab
