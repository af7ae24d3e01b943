#include "support/files.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <atomic>
#include <cerrno>
#include <cstdio>

#include "support/error.h"
#include "support/file_descriptor.h"

namespace dexlab {
namespace {

/// With its final slash; empty for a bare name.
std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

void write_all(const FileDescriptor& file, const std::string& path, Bytes content) {
  while (!content.empty()) {
    const ssize_t written = write(file.number(), content.data(), content.size());
    if (written < 0 && errno != EINTR) fail_with_errno(path, "write");
    if (written > 0) content = content.subspan(written);
  }
}

}  // namespace

std::string read_file(const std::string& path) {
  const FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.is_open()) fail_with_errno(path, "open");
  std::string content;
  char block[1 << 16];
  while (const ssize_t count = read(file.number(), block, sizeof block)) {
    if (count < 0) fail_with_errno(path, "read");
    content.append(block, count);
  }
  return content;
}

void write_file(const std::string& path, std::string_view content) {
  StagedFiles staged;
  staged.add(path, as_bytes(content));
  staged.commit();
}

StagedFiles::~StagedFiles() {
  for (const File& file : files_) unlink(file.temporary.c_str());
  for (; !new_folders_.empty(); new_folders_.pop_back()) rmdir(new_folders_.back().c_str());
}

void StagedFiles::create_parents(const std::string& path) {
  const std::string folder = folder_of(path);
  if (folder.empty() || access(folder.c_str(), F_OK) == 0) return;
  create_parents(folder.substr(0, folder.size() - 1));
  if (mkdir(folder.c_str(), 0777) == 0) {
    new_folders_.push_back(folder);
  } else if (errno != EEXIST) {
    fail_with_errno(folder, "create the folder");
  }
}

void StagedFiles::add(const std::string& path, Bytes content) {
  struct stat status {};
  if (stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode)) {
    // A device or a pipe, such as /dev/stdout, must be written to, not replaced.
    const FileDescriptor device(open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (!device.is_open()) fail_with_errno(path, "write");
    write_all(device, path, content);
    return;
  }

  static std::atomic<unsigned> serial = 0;
  const std::string temporary =
      fmt::format("{}.dexlab-{}-{}.tmp", folder_of(path), getpid(), serial++);
  {
    const std::lock_guard<std::mutex> lock(mutex_);
    create_parents(path);
    files_.push_back({temporary, path});
  }
  const FileDescriptor file(
      open(temporary.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666));
  if (!file.is_open()) fail_with_errno(path, "write");
  // Only a hint: with its blocks allocated, ext4 does not flush a file that replaces another.
  fallocate(file.number(), 0, 0, static_cast<off_t>(content.size()));
  write_all(file, path, content);
}

void StagedFiles::commit() {
  for (; !files_.empty(); files_.pop_back()) {
    const File& file = files_.back();
    if (std::rename(file.temporary.c_str(), file.path.c_str()) != 0) {
      fail_with_errno(file.path, "write");
    }
  }
  new_folders_.clear();
}

}  // namespace dexlab
