// Files and folders by their paths, which are UTF-8 on every system. A function that returns false
// or nothing has left the cause in errno. std::filesystem would not do: with MinGW it knows no
// links and no path over 260 characters, and nowhere does it give a file's identity.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/files/file_identity.h"

namespace dexlab::platform {

struct FileStatus {
  enum class Kind : uint8_t { kRegular, kFolder, kPipe, kOther };

  Kind kind = Kind::kOther;
  FileIdentity identity{};
  uint64_t size = 0;
  /// When the content was last written, in nanoseconds since 1970.
  int64_t modified = 0;
  /// When anything about the file last changed. No ordinary program sets this back.
  int64_t changed = 0;

  bool is_regular() const { return kind == Kind::kRegular; }
  bool is_folder() const { return kind == Kind::kFolder; }
};

/// These four follow links.
std::optional<FileStatus> status_of(const std::string& path);
bool exists(const std::string& path);
bool is_folder(const std::string& path);
bool is_regular_file(const std::string& path);

/// Whether it is a regular file, and no link, that no other user can have put there.
bool is_own_file(const std::string& path);
bool may_write_in(const std::string& folder);

/// Absolute, without links, with '/' between its parts, and in the letter case that is stored.
std::optional<std::string> real_path(const std::string& path);

struct FolderEntry {
  std::string name;
  /// Also for a link to a folder, and for a loop of links, so that listing it reports the loop.
  bool is_folder;
};
/// In no particular order, and without "." and "..".
std::optional<std::vector<FolderEntry>> list_folder(const std::string& path);

bool make_folder(const std::string& path);
/// Only if it is empty.
bool remove_folder(const std::string& path);
/// These two also work on a file that is open or mapped, whose readers keep the old content.
bool remove_file(const std::string& path);
bool replace_file(const std::string& temporary, const std::string& path);

/// Where the links of an output path lead.
struct Target {
  enum class Kind : uint8_t { kAbsent, kFile, kFolder, kStream };

  std::string path;
  Kind kind = Kind::kAbsent;
  /// For /dev/stdout and its like. Opening one anew would lose the position that a shell gave it.
  int descriptor = -1;
};
/// Throws an Error if the links form a loop.
Target follow_links(const std::string& path);

/// Where this user's programs keep what they can make again. Empty if there is no such place.
std::string user_cache_folder();

}  // namespace dexlab::platform
