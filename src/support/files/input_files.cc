#include "support/files/input_files.h"

#include <fcntl.h>

#include "support/error.h"
#include "support/files/file_descriptor.h"
#include "support/files/files.h"

namespace dexlab {
namespace {

/// A process may have fewer mappings than a program has classes, and reading these is quicker.
constexpr off_t kLargestUnmapped = 32 << 10;

[[noreturn]] void fail_changed(const std::string& path) {
  fail("{}: the file changed while it was being read; try again", path);
}

}  // namespace

InputFiles::Version InputFiles::Version::of(const struct stat& status) {
  return {FileIdentity::of(status), status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
}

void InputFiles::add(const std::string& path, const struct stat& status, MappedFile mapped) {
  const std::lock_guard<std::mutex> lock(mutex_);
  files_.push_back({path, Version::of(status), std::move(mapped)});
  paths_.emplace(FileIdentity::of(status), &files_.back().path);
}

Bytes InputFiles::open(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) fail_with_errno(path, "open");
  const bool is_small = S_ISREG(status.st_mode) && status.st_size <= kLargestUnmapped;
  if (!is_small && !S_ISFIFO(status.st_mode)) {
    MappedFile mapped(path);
    const Bytes bytes = mapped.bytes();
    add(path, status, std::move(mapped));
    return bytes;
  }
  if (is_small) add(path, status, {});
  std::string content = read_file(path);
  const std::lock_guard<std::mutex> lock(mutex_);
  return as_bytes(contents_.emplace_back(std::move(content)));
}

std::optional<uint64_t> InputFiles::watch(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  add(path, status, {});
  return status.st_size;
}

const std::string* InputFiles::find(FileIdentity file) const {
  const std::lock_guard<std::mutex> lock(mutex_);
  const auto found = paths_.find(file);
  return found == paths_.end() ? nullptr : found->second;
}

void InputFiles::check_unchanged() const {
  const std::lock_guard<std::mutex> lock(mutex_);
  for (const File& file : files_) {
    struct stat status {};
    if (stat(file.path.c_str(), &status) != 0 || Version::of(status) != file.version) {
      fail_changed(file.path);
    }
    if (!file.mapped.is_whole()) fail("{}: cannot read: a part of the file was lost", file.path);
  }
}

void InputFiles::blame_changes(FunctionRef<void()> work) const {
  try {
    work();
  } catch (const Error&) {
    check_unchanged();
    throw;
  }
}

Bytes read_file(const std::string& path, Arena& arena) {
  const FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status {};
  if (!file.is_open() || fstat(file.number(), &status) != 0) fail_with_errno(path, "open");
  if (!S_ISREG(status.st_mode)) fail("{}: is not a regular file", path);
  const std::span<uint8_t> content = arena.allocate<uint8_t>(status.st_size);
  for (std::span<uint8_t> rest = content; !rest.empty();) {
    const ssize_t count = read(file.number(), rest.data(), rest.size());
    if (count < 0) fail_with_errno(path, "read");
    if (count == 0) fail_changed(path);
    rest = rest.subspan(count);
  }
  return content;
}

}  // namespace dexlab
