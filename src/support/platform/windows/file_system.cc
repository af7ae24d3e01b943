#include "support/platform/file_system.h"

#include <algorithm>
#include <cerrno>
#include <memory>

#include "support/platform/process.h"
#include "support/platform/windows/win32.h"

namespace dexlab::platform {
namespace {

/// Opens a file or a folder without asking to read it, which no other program's lock refuses.
Handle open_for_status(const std::string& path) {
  return Handle(CreateFileW(native_path(path).c_str(), FILE_READ_ATTRIBUTES, kShareAll, nullptr,
                            OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

}  // namespace

std::optional<FileStatus> status_of(const std::string& path) {
  // Opening a pipe would use up its connection.
  if (const auto kind = stream_kind(path)) return FileStatus{*kind};
  const Handle file = open_for_status(path);
  return checked(file.is_open()) ? status_of_handle(file.get()) : std::nullopt;
}

bool exists(const std::string& path) { return status_of(path).has_value(); }

/// Only the cache asks, and that lies in the user's profile, where no other user can write.
bool is_own_file(const std::string& path) {
  const DWORD attributes = GetFileAttributesW(native_path(path).c_str());
  return (attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT)) == 0;
}

bool may_write_in(const std::string& folder) {
  const Handle opened(CreateFileW(native_path(folder).c_str(), FILE_ADD_FILE, kShareAll, nullptr,
                                  OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
  return checked(opened.is_open());
}

std::optional<std::string> real_path(const std::string& path) {
  const Handle file = open_for_status(path);
  if (!checked(file.is_open())) return std::nullopt;
  std::wstring wide(GetFinalPathNameByHandleW(file.get(), nullptr, 0, 0), L'\0');
  wide.resize(GetFinalPathNameByHandleW(file.get(), wide.data(), wide.size(), 0));
  // Some RAM disks cannot name their files.
  std::string real = to_utf8(wide.empty() ? native_path(path) : wide);
  std::ranges::replace(real, '\\', '/');
  if (real.starts_with("//?/UNC/")) return "/" + real.substr(7);
  return real.starts_with("//?/") && real.find(':') == 5 ? real.substr(4) : real;
}

std::optional<std::vector<FolderEntry>> list_folder(const std::string& path) {
  WIN32_FIND_DATAW found;
  const HANDLE search = FindFirstFileExW(native_path(path + "/*").c_str(), FindExInfoBasic, &found,
                                         FindExSearchNameMatch, nullptr, FIND_FIRST_EX_LARGE_FETCH);
  std::vector<FolderEntry> entries;
  if (search == INVALID_HANDLE_VALUE) {
    // An empty drive has not even a ".".
    return checked(GetLastError() == ERROR_FILE_NOT_FOUND) ? std::optional(entries) : std::nullopt;
  }
  const std::unique_ptr<void, decltype(&FindClose)> closer(search, FindClose);
  do {
    std::string name = to_utf8(found.cFileName);
    if (name == "." || name == "..") continue;
    entries.push_back({std::move(name), (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0});
  } while (FindNextFileW(search, &found));
  if (!checked(GetLastError() == ERROR_NO_MORE_FILES)) return std::nullopt;
  return entries;
}

bool make_folder(const std::string& path) {
  return checked(CreateDirectoryW(native_path(path).c_str(), nullptr));
}

bool remove_folder(const std::string& path) {
  return checked(RemoveDirectoryW(native_path(path).c_str()));
}

Target follow_links(const std::string& path) {
  if (stream_kind(path)) return {path, Target::Kind::kStream};
  const DWORD attributes = GetFileAttributesW(native_path(path).c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return {path};
  const bool is_link = (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
  const bool is_folder = (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
  return {is_link ? real_path(path).value_or(path) : path,
          is_folder ? Target::Kind::kFolder : Target::Kind::kFile};
}

std::string user_cache_folder() { return environment_variable("LOCALAPPDATA").value_or(""); }

}  // namespace dexlab::platform
