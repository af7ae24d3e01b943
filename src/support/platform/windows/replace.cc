// Windows may refuse to replace or remove a file that is open or mapped, as an input that is merged
// in place is. It does let such a file be renamed.
#include <fmt/core.h>

#include <atomic>
#include <cstring>

#include "support/files/paths.h"
#include "support/function_ref.h"
#include "support/platform/file_system.h"
#include "support/platform/windows/win32.h"

namespace dexlab::platform {
namespace {

bool is_in_use() {
  const DWORD error = GetLastError();
  return error == ERROR_ACCESS_DENIED || error == ERROR_SHARING_VIOLATION ||
         error == ERROR_USER_MAPPED_FILE;
}

/// Virus scanners and indexers hold new files for a moment. This tries for about two seconds.
bool with_patience(FunctionRef<bool()> attempt) {
  for (DWORD milliseconds = 1; !attempt(); milliseconds *= 2) {
    if (!is_in_use() || milliseconds > 1024) return checked(false);
    Sleep(milliseconds);
  }
  return true;
}

Handle open_to_delete(const std::wstring& path, DWORD flags) {
  return Handle(CreateFileW(path.c_str(), DELETE, kShareAll, nullptr, OPEN_EXISTING,
                            FILE_FLAG_OPEN_REPARSE_POINT | flags, nullptr));
}

/// In one step even if `to` is open. It needs NTFS or ReFS, and Windows 10 of 2018.
bool rename_as_posix(const std::wstring& from, const std::wstring& to) {
  // MinGW's headers lack these names.
  constexpr auto kFileRenameInfoEx = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);
  constexpr DWORD kReplaceIfExists = 0x1;
  constexpr DWORD kPosixSemantics = 0x2;
  constexpr DWORD kIgnoreReadOnly = 0x40;
  struct Request {
    DWORD flags;
    HANDLE root;
    DWORD name_bytes;
    wchar_t name[1];
  };
  const size_t name_bytes = to.size() * sizeof(wchar_t);
  std::vector<char> request(sizeof(Request) + name_bytes);
  const Request head{kReplaceIfExists | kPosixSemantics | kIgnoreReadOnly, nullptr,
                     static_cast<DWORD>(name_bytes)};
  std::memcpy(request.data(), &head, offsetof(Request, name));
  std::memcpy(&request[offsetof(Request, name)], to.data(), name_bytes);
  const Handle file = open_to_delete(from, 0);
  return file.is_open() &&
         SetFileInformationByHandle(file.get(), kFileRenameInfoEx, request.data(), request.size());
}

/// Moves a file out of the way for `next`, and back if that fails. Otherwise the file is deleted
/// when its last reader has gone.
bool set_aside(const std::string& path, FunctionRef<bool()> next) {
  static std::atomic<unsigned> serial = 0;
  const std::wstring place = native_path(path);
  const std::wstring aside =
      native_path(fmt::format("{}.dexlab-{}-{}-{}.tmp", folder_of(path), GetCurrentProcessId(),
                              GetTickCount64(), serial++));
  if (!is_regular_file(path)) {
    SetLastError(ERROR_ACCESS_DENIED);
    return false;
  }
  if (!MoveFileExW(place.c_str(), aside.c_str(), 0)) return false;
  if (next()) {
    SetFileAttributesW(aside.c_str(), FILE_ATTRIBUTE_NORMAL);
    open_to_delete(aside, FILE_FLAG_DELETE_ON_CLOSE);
    return true;
  }
  const DWORD error = GetLastError();
  MoveFileExW(aside.c_str(), place.c_str(), 0);
  SetLastError(error);
  return false;
}

}  // namespace

bool remove_file(const std::string& path) {
  const std::wstring native = native_path(path);
  return with_patience([&] {
    return DeleteFileW(native.c_str()) || (is_in_use() && set_aside(path, [] { return true; }));
  });
}

bool replace_file(const std::string& temporary, const std::string& path) {
  const std::wstring from = native_path(temporary);
  const std::wstring to = native_path(path);
  const auto move = [&] {
    return MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) != 0;
  };
  return with_patience([&] {
    return rename_as_posix(from, to) || move() || (is_in_use() && set_aside(path, move));
  });
}

}  // namespace dexlab::platform
