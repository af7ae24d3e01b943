// An open file or pipe. What fails returns false or nothing, and leaves the cause in errno.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "support/bytes.h"
#include "support/platform/file_system.h"

namespace dexlab::platform {

/// No child process inherits it, and it keeps nobody from renaming or removing the file.
class File {
 public:
  /// A named pipe makes this wait for a writer.
  static File open(const std::string& path);
  /// For what should be a regular file.
  static File open_without_waiting(const std::string& path);
  /// A new file to be written; fails with EEXIST if the name is taken. If it is to replace a file,
  /// it gets that one's permissions.
  static File create(const std::string& path, const Target& replaced, uint64_t expected_size);
  /// For writing to a pipe or a device.
  static File open_stream(const Target& stream);

  File(File&& other) noexcept : handle_(std::exchange(other.handle_, kClosed)) {}
  ~File();

  bool is_open() const { return handle_ != kClosed; }
  std::optional<FileStatus> status() const;

  /// Reads some bytes and returns their number, which is 0 only at the end.
  std::optional<size_t> read(std::span<uint8_t> into) const;
  /// May be called from several threads, but not mixed with read().
  std::optional<size_t> read_at(uint64_t offset, std::span<uint8_t> into) const;
  bool write_all(Bytes content) const;

  /// A POSIX descriptor or a Windows handle, for this layer's own use.
  intptr_t handle() const { return handle_; }

 private:
  static constexpr intptr_t kClosed = -1;
  /// Neither macOS nor Windows moves any number of bytes in one call.
  static constexpr size_t kLargestTransfer = size_t{1} << 30;

  explicit File(intptr_t handle) : handle_(handle) {}

  intptr_t handle_;
};

}  // namespace dexlab::platform
