// Between the program's UTF-8 and errno, and the UTF-16 and error codes of Windows.
#pragma once

#include <windows.h>

#include <optional>
#include <string>
#include <string_view>

#include "support/platform/file_system.h"

namespace dexlab::platform {

constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

std::wstring to_utf16(std::string_view text);
std::string to_utf8(std::wstring_view text);

/// kPipe for "\\.\pipe\name", kOther for a device such as "NUL", and nothing for a file's path.
std::optional<FileStatus::Kind> stream_kind(std::string_view path);

/// In the form "\\?\C:\a\b", which may be longer than 260 characters, and in which the file of an
/// obfuscated class, such as "aux.dex", is not taken for a device.
std::wstring native_path(const std::string& path);

/// Returns `succeeded`. If that is false, errno is set from GetLastError().
bool checked(bool succeeded);

std::optional<FileStatus> status_of_handle(HANDLE file);

/// Closes a handle on destruction, and leaves the last error as it is.
class Handle {
 public:
  explicit Handle(HANDLE handle) : handle_(handle) {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() {
    const DWORD error = GetLastError();
    if (is_open()) CloseHandle(handle_);
    SetLastError(error);
  }

  bool is_open() const { return handle_ != nullptr && handle_ != INVALID_HANDLE_VALUE; }
  HANDLE get() const { return handle_; }

 private:
  HANDLE handle_;
};

}  // namespace dexlab::platform
