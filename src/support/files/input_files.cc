#include "support/files/input_files.h"

#include "support/error.h"
#include "support/files/files.h"
#include "support/files/regular_file.h"

namespace dexlab {
namespace {

/// A process may have fewer mappings than a program has classes, and reading these is quicker.
constexpr uint64_t kLargestUnmapped = 32 << 10;

[[noreturn]] void fail_changed(const std::string& path) {
  fail("{}: the file changed while it was being read; try again", path);
}

}  // namespace

InputFiles::Version InputFiles::Version::of(const platform::FileStatus& status) {
  return {status.identity, status.size, status.modified};
}

void InputFiles::add(const std::string& path, const platform::FileStatus& status,
                     MappedFile mapped) {
  const std::lock_guard<std::mutex> lock(mutex_);
  files_.push_back({path, Version::of(status), std::move(mapped)});
  paths_.emplace(status.identity, &files_.back().path);
}

Bytes InputFiles::open(const std::string& path) {
  const std::optional<platform::FileStatus> status = platform::status_of(path);
  if (!status) fail_with_errno(path, "open");
  const bool is_small = status->is_regular() && status->size <= kLargestUnmapped;
  if (!is_small && status->kind != platform::FileStatus::Kind::kPipe) {
    MappedFile mapped(path);
    const Bytes bytes = mapped.bytes();
    add(path, *status, std::move(mapped));
    return bytes;
  }
  if (is_small) add(path, *status, {});
  std::string content = read_file(path);
  const std::lock_guard<std::mutex> lock(mutex_);
  return as_bytes(contents_.emplace_back(std::move(content)));
}

std::optional<uint64_t> InputFiles::watch(const std::string& path) {
  const std::optional<platform::FileStatus> status = platform::status_of(path);
  if (!status || !status->is_regular()) return std::nullopt;
  add(path, *status, {});
  return status->size;
}

const std::string* InputFiles::find(FileIdentity file) const {
  const std::lock_guard<std::mutex> lock(mutex_);
  const auto found = paths_.find(file);
  return found == paths_.end() ? nullptr : found->second;
}

void InputFiles::release_pages() const {
  const std::lock_guard<std::mutex> lock(mutex_);
  for (const File& file : files_) {
    if (!file.mapped.bytes().empty()) dexlab::release_pages(file.mapped.bytes());
  }
}

void InputFiles::check_unchanged() const {
  const std::lock_guard<std::mutex> lock(mutex_);
  for (const File& file : files_) {
    const std::optional<platform::FileStatus> status = platform::status_of(file.path);
    if (!status || Version::of(*status) != file.version) fail_changed(file.path);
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
  const auto [file, size] = open_regular_file(path);
  const std::span<uint8_t> content = arena.allocate<uint8_t>(size);
  for (std::span<uint8_t> rest = content; !rest.empty();) {
    const std::optional<size_t> count = file.read(rest);
    if (!count) fail_with_errno(path, "read");
    if (*count == 0) fail_changed(path);
    rest = rest.subspan(*count);
  }
  return content;
}

}  // namespace dexlab
