#include "support/platform/file_system.h"

#include <dirent.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include "support/error.h"
#include "support/files/paths.h"
#include "support/platform/posix/status.h"

namespace dexlab::platform {
namespace {

/// As in Linux.
constexpr int kMaxLinks = 40;

#ifdef __APPLE__
constexpr const char* kDescriptorFolder = "/dev/fd";
constexpr const char* kCacheInHome = "/Library/Caches";
constexpr auto kModified = &stat::st_mtimespec;
constexpr auto kChanged = &stat::st_ctimespec;
#else
constexpr const char* kDescriptorFolder = "/proc/self/fd";
constexpr const char* kCacheInHome = "/.cache";
constexpr auto kModified = &stat::st_mtim;
constexpr auto kChanged = &stat::st_ctim;
#endif

/// A time after the year 2262 wraps around, and still differs from other times.
int64_t nanoseconds_of(const timespec& time) {
  return static_cast<int64_t>((static_cast<uint64_t>(time.tv_sec) * 1'000'000'000) + time.tv_nsec);
}

Target::Kind target_kind(const struct stat& status) {
  return S_ISREG(status.st_mode)   ? Target::Kind::kFile
         : S_ISDIR(status.st_mode) ? Target::Kind::kFolder
                                   : Target::Kind::kStream;
}

/// Such a name is a link on Linux, but on macOS it looks like the open file itself.
bool names_a_descriptor(const std::string& path) {
  const std::string name = name_of(path);
  if (name.empty() || name.find_first_not_of("0123456789") != std::string::npos) return false;
  return FileIdentity::of(folder_of(path) + ".") == FileIdentity::of(kDescriptorFolder);
}

std::string link_target(const std::string& link) {
  std::string target(PATH_MAX, '\0');
  const ssize_t length = readlink(link.c_str(), target.data(), target.size());
  if (length < 0) fail_with_errno(link, "write");
  target.resize(length);
  return target.starts_with('/') ? target : folder_of(link) + target;
}

bool leads_to_folder(const std::string& folder, const dirent& entry) {
  if (entry.d_type != DT_LNK && entry.d_type != DT_UNKNOWN) return entry.d_type == DT_DIR;
  const std::optional<FileStatus> status = status_of(folder + "/" + entry.d_name);
  return status ? status->is_folder() : errno == ELOOP;
}

}  // namespace

FileStatus status_from(const struct stat& status) {
  using Kind = FileStatus::Kind;
  return {.kind = S_ISREG(status.st_mode)    ? Kind::kRegular
                  : S_ISDIR(status.st_mode)  ? Kind::kFolder
                  : S_ISFIFO(status.st_mode) ? Kind::kPipe
                                             : Kind::kOther,
          .identity = {static_cast<uint64_t>(status.st_dev), status.st_ino},
          .size = static_cast<uint64_t>(status.st_size),
          .modified = nanoseconds_of(status.*kModified),
          .changed = nanoseconds_of(status.*kChanged)};
}

std::optional<FileStatus> status_of(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 ? std::optional(status_from(status)) : std::nullopt;
}

bool exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

bool is_own_file(const std::string& path) {
  struct stat status {};
  return lstat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) && status.st_uid == geteuid();
}

bool may_write_in(const std::string& folder) { return access(folder.c_str(), W_OK) == 0; }

std::optional<std::string> real_path(const std::string& path) {
  char real[PATH_MAX];
  if (realpath(path.c_str(), real) == nullptr) return std::nullopt;
  return real;
}

std::optional<std::vector<FolderEntry>> list_folder(const std::string& path) {
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(path.c_str()), closedir);
  if (!folder) return std::nullopt;
  std::vector<FolderEntry> entries;
  while (true) {
    errno = 0;
    const dirent* entry = readdir(folder.get());
    if (entry == nullptr) return errno == 0 ? std::optional(std::move(entries)) : std::nullopt;
    const std::string_view name = entry->d_name;
    if (name == "." || name == "..") continue;
    entries.push_back({std::string(name), leads_to_folder(path, *entry)});
  }
}

bool make_folder(const std::string& path) { return mkdir(path.c_str(), 0777) == 0; }

bool remove_folder(const std::string& path) { return rmdir(path.c_str()) == 0; }

bool remove_file(const std::string& path) { return unlink(path.c_str()) == 0; }

bool replace_file(const std::string& temporary, const std::string& path) {
  return std::rename(temporary.c_str(), path.c_str()) == 0;
}

Target follow_links(const std::string& path) {
  std::string next = path;
  for (int links = 0; links <= kMaxLinks; ++links) {
    struct stat status {};
    if (lstat(next.c_str(), &status) != 0) return {next};
    if (names_a_descriptor(next)) return {next, Target::Kind::kStream, std::stoi(name_of(next))};
    if (!S_ISLNK(status.st_mode)) return {next, target_kind(status)};
    // Another process's pipe is a link to no path at all.
    if (stat(next.c_str(), &status) == 0 && target_kind(status) == Target::Kind::kStream) {
      return {next, Target::Kind::kStream};
    }
    next = link_target(next);
  }
  errno = ELOOP;
  fail_with_errno(path, "write");
}

std::string user_cache_folder() {
  for (const auto& [variable, below] : {std::pair("XDG_CACHE_HOME", ""), {"HOME", kCacheInHome}}) {
    const char* base = std::getenv(variable);
    if (base != nullptr && base[0] == '/') return std::string(base) + below;
  }
  return {};
}

}  // namespace dexlab::platform
