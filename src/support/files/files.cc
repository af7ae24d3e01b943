#include "support/files/files.h"

#include <fcntl.h>
#include <poll.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <utility>

#include "support/error.h"
#include "support/files/file_descriptor.h"

namespace dexlab {
namespace {

constexpr size_t kMaxPipedSize = size_t{1} << 30;
/// As in Linux.
constexpr int kMaxLinks = 40;

/// With its final slash; empty for a bare name.
std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }
std::string name_of(const std::string& path) { return path.substr(path.rfind('/') + 1); }

[[noreturn]] void fail_to_write(const std::string& path, int error) {
  errno = error;
  fail_with_errno(path, "write");
}

/// Where the links of an output path lead.
struct Target {
  std::string path;
  /// Its mode is 0 if nothing is there.
  struct stat status {};
  /// For /dev/stdout and its like. Opening one anew would lose the position that a shell gave it.
  int descriptor = -1;

  bool exists() const { return status.st_mode != 0; }
  bool is_stream() const {
    return exists() && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
  }
};

Target follow_links(const std::string& path) {
  Target target{path};
  for (int links = 0; links <= kMaxLinks; ++links) {
    if (lstat(target.path.c_str(), &target.status) != 0) return {target.path};
    if (!S_ISLNK(target.status.st_mode)) return target;
    const std::string folder = folder_of(target.path);
    if (FileIdentity::of(folder + ".") == FileIdentity::of("/proc/self/fd")) {
      target.descriptor = std::stoi(name_of(target.path));
      return target;
    }
    // Another process's pipe is a link to no path at all.
    if (stat(target.path.c_str(), &target.status) == 0 && target.is_stream()) return target;
    target.path = folder / std::filesystem::read_symlink(target.path);
  }
  fail_to_write(path, ELOOP);
}

Target target_of(const std::string& path) {
  Target target = follow_links(path);
  if (S_ISDIR(target.status.st_mode)) fail_to_write(path, EISDIR);
  return target;
}

void write_all(int descriptor, const std::string& path, Bytes content) {
  while (!content.empty()) {
    const ssize_t written = write(descriptor, content.data(), content.size());
    if (written >= 0) {
      content = content.subspan(written);
    } else if (pollfd room{descriptor, POLLOUT}; errno != EAGAIN || poll(&room, 1, -1) < 0) {
      fail_with_errno(path, "write");
    }
  }
}

void send(const std::string& path, Bytes content) {
  const int inherited = follow_links(path).descriptor;
  const FileDescriptor stream(inherited >= 0 ? fcntl(inherited, F_DUPFD_CLOEXEC, 0)
                                             : open(path.c_str(), O_WRONLY | O_CLOEXEC));
  if (!stream.is_open()) fail_with_errno(path, "write");
  write_all(stream.number(), path, content);
}

/// As far as the user and the file system allow: FAT, for one, has neither owners nor modes.
void inherit_permissions(const FileDescriptor& file, const struct stat& old) {
  const bool keeps_group = fchown(file.number(), old.st_uid, old.st_gid) == 0 ||
                           fchown(file.number(), -1, old.st_gid) == 0;
  // Another group gets no more than everyone had.
  const mode_t group = keeps_group ? S_IRWXG : (old.st_mode & S_IRWXO) << 3;
  fchmod(file.number(), old.st_mode & (S_IRWXU | group | S_IRWXO));
}

}  // namespace

std::string read_file(const std::string& path) {
  const FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status {};
  if (!file.is_open() || fstat(file.number(), &status) != 0) fail_with_errno(path, "open");
  std::string content;
  if (S_ISREG(status.st_mode)) content.reserve(status.st_size);
  char block[1 << 16];
  while (const ssize_t count = read(file.number(), block, sizeof block)) {
    if (count < 0) fail_with_errno(path, "read");
    if (!S_ISREG(status.st_mode) && content.size() + count > kMaxPipedSize) {
      fail("{}: gives more than 1 GiB, the limit for a pipe", path);
    }
    content.append(block, count);
  }
  return content;
}

void write_file(const std::string& path, std::string_view content) {
  StagedFiles staged;
  staged.add(path, as_bytes(content));
  staged.commit();
}

bool is_stream(const std::string& path) { return follow_links(path).is_stream(); }

StagedFiles::~StagedFiles() {
  for (const File& file : files_) unlink(file.temporary.c_str());
  for (; !new_folders_.empty(); new_folders_.pop_back()) rmdir(new_folders_.back().c_str());
}

void StagedFiles::create_parents(const std::string& path) {
  const std::string folder = folder_of(path);
  if (folder.empty() || access(folder.c_str(), F_OK) == 0) return;
  std::string target = follow_links(folder.substr(0, folder.size() - 1)).path;
  target.erase(target.find_last_not_of('/') + 1);
  create_parents(target);
  if (mkdir(target.c_str(), 0777) == 0) {
    new_folders_.push_back(target);
  } else if (errno != EEXIST) {
    fail_with_errno(folder, "create the folder");
  }
}

void StagedFiles::claim(const std::string& path, const std::string& target) {
  std::optional<FileIdentity> folder = FileIdentity::of(folder_of(target) + ".");
  const std::lock_guard<std::mutex> lock(mutex_);
  if (!folder) {
    create_parents(target);
    folder = FileIdentity::of(folder_of(target) + ".");
    if (!folder) fail_with_errno(path, "write");
  }
  if (!claimed_.emplace(*folder, name_of(target)).second) {
    fail("{}: two outputs would go to this one file", path);
  }
}

void StagedFiles::add(const std::string& path, Bytes content) {
  const Target target = target_of(path);
  if (target.is_stream()) {
    const std::lock_guard<std::mutex> lock(mutex_);
    streams_.push_back({path, std::string(as_text(content))});
    return;
  }

  claim(path, target.path);
  static std::atomic<unsigned> serial = 0;
  const std::string temporary =
      fmt::format("{}.dexlab-{}-{}.tmp", folder_of(target.path), getpid(), serial++);
  {
    const std::lock_guard<std::mutex> lock(mutex_);
    files_.push_back({temporary, target.path});
  }
  const FileDescriptor file(open(temporary.c_str(),
                                 O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC,
                                 target.exists() ? 0600 : 0666));
  if (!file.is_open()) fail_with_errno(path, "write");
  if (target.exists()) inherit_permissions(file, target.status);
  // Only a hint: with its blocks allocated, ext4 does not flush a file that replaces another.
  fallocate(file.number(), 0, 0, static_cast<off_t>(content.size()));
  write_all(file.number(), path, content);
}

void StagedFiles::reserve(const std::string& path) {
  const Target target = target_of(path);
  if (target.is_stream()) return;
  claim(path, target.path);
  if (access((folder_of(target.path) + ".").c_str(), W_OK) != 0) fail_with_errno(path, "write");
}

void StagedFiles::add_folder(const std::string& path) {
  const std::lock_guard<std::mutex> lock(mutex_);
  create_parents(path + "/");
}

void StagedFiles::remove(const std::string& path) {
  claim(path, path);
  const std::lock_guard<std::mutex> lock(mutex_);
  removals_.push_back(path);
}

void StagedFiles::commit() {
  // What is most likely to fail comes first, while the old files are still there.
  for (const Stream& stream : std::exchange(streams_, {})) {
    send(stream.path, as_bytes(stream.content));
  }
  for (const std::string& path : std::exchange(removals_, {})) {
    if (unlink(path.c_str()) != 0 && errno != ENOENT) fail_with_errno(path, "remove");
  }
  for (; !files_.empty(); files_.pop_back()) {
    const File& file = files_.back();
    if (std::rename(file.temporary.c_str(), file.path.c_str()) != 0) {
      fail_with_errno(file.path, "write");
    }
  }
  new_folders_.clear();
  claimed_.clear();
}

}  // namespace dexlab
