#include "support/platform/file.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "support/platform/posix/status.h"

namespace dexlab::platform {
namespace {

/// As far as the user and the file system allow: FAT, for one, has neither owners nor modes.
void inherit_permissions(int file, const struct stat& old) {
  const bool keeps_group =
      fchown(file, old.st_uid, old.st_gid) == 0 || fchown(file, -1, old.st_gid) == 0;
  // Another group gets no more than everyone had.
  const mode_t group = keeps_group ? S_IRWXG : (old.st_mode & S_IRWXO) << 3;
  fchmod(file, old.st_mode & (S_IRWXU | group | S_IRWXO));
}

std::optional<size_t> count_of(ssize_t result) {
  return result < 0 ? std::nullopt : std::optional<size_t>(result);
}

}  // namespace

File File::open(const std::string& path) {
  return File(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
}

File File::open_without_waiting(const std::string& path) {
  return File(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
}

File File::create(const std::string& path, const Target& replaced,
                  [[maybe_unused]] uint64_t expected_size) {
  struct stat old {};
  const bool has_old =
      replaced.kind == Target::Kind::kFile && stat(replaced.path.c_str(), &old) == 0;
  const int file =
      ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, has_old ? 0600 : 0666);
  if (file < 0) return File(kClosed);
  if (has_old) inherit_permissions(file, old);
#ifdef __linux__
  // Only a hint: with its blocks allocated, ext4 does not flush a file that replaces another.
  fallocate(file, 0, 0, static_cast<off_t>(expected_size));
#endif
  return File(file);
}

File File::open_stream(const Target& stream) {
  return File(stream.descriptor >= 0 ? fcntl(stream.descriptor, F_DUPFD_CLOEXEC, 0)
                                     : ::open(stream.path.c_str(), O_WRONLY | O_CLOEXEC));
}

File::~File() {
  if (is_open()) close(handle_);
}

std::optional<FileStatus> File::status() const {
  struct stat status {};
  if (!is_open() || fstat(handle_, &status) != 0) return std::nullopt;
  return status_from(status);
}

std::optional<size_t> File::read(std::span<uint8_t> into) const {
  return count_of(::read(handle_, into.data(), std::min(into.size(), kLargestTransfer)));
}

std::optional<size_t> File::read_at(uint64_t offset, std::span<uint8_t> into) const {
  return count_of(pread(handle_, into.data(), std::min(into.size(), kLargestTransfer), offset));
}

bool File::write_all(Bytes content) const {
  const int file = static_cast<int>(handle_);
  while (!content.empty()) {
    const ssize_t written = write(file, content.data(), std::min(content.size(), kLargestTransfer));
    if (written >= 0) {
      content = content.subspan(written);
    } else if (pollfd room{file, POLLOUT}; errno != EAGAIN || poll(&room, 1, -1) < 0) {
      return false;
    }
  }
  return true;
}

}  // namespace dexlab::platform
