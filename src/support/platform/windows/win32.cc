#include "support/platform/windows/win32.h"

#include <algorithm>
#include <cerrno>

#include "support/bytes.h"
#include "support/text.h"

namespace dexlab::platform {
namespace {

int errno_of(DWORD error) {
  switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME: return ENOENT;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME: return EINVAL;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_ACCESS_DENIED: return EACCES;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
    case ERROR_PIPE_BUSY: return EBUSY;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
    case ERROR_COMMITMENT_LIMIT: return ENOMEM;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_DIR_NOT_EMPTY: return ENOTEMPTY;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA: return EPIPE;
    case ERROR_OPERATION_ABORTED: return EINTR;
    default: return EIO;
  }
}

/// Windows counts tenths of a microsecond since 1601.
int64_t nanoseconds_of(LARGE_INTEGER time) {
  constexpr uint64_t kStartOf1970 = 116'444'736'000'000'000;
  return static_cast<int64_t>((static_cast<uint64_t>(time.QuadPart) - kStartOf1970) * 100);
}

}  // namespace

std::wstring to_utf16(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), text.size(), wide.data(), wide.size()));
  return wide;
}

std::string to_utf8(std::wstring_view text) {
  std::string bytes(3 * text.size(), '\0');
  bytes.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), text.size(), bytes.data(), bytes.size(),
                                   nullptr, nullptr));
  return bytes;
}

std::optional<FileStatus::Kind> stream_kind(std::string_view path) {
  std::string start = lower_case(path.substr(0, 9));
  std::ranges::replace(start, '\\', '/');
  if (start == "//./pipe/") return FileStatus::Kind::kPipe;
  if (start == "nul" || start == "con") return FileStatus::Kind::kOther;
  return std::nullopt;
}

std::wstring native_path(const std::string& path) {
  if (path.empty() || stream_kind(path)) return to_utf16(path);
  // Only a last part is taken for a device, so another one follows while the path is completed.
  const std::wstring given = to_utf16(path) + (path.ends_with(':') ? L"_" : L"\\_");
  std::wstring full(GetFullPathNameW(given.c_str(), 0, nullptr, nullptr), L'\0');
  full.resize(GetFullPathNameW(given.c_str(), full.size(), full.data(), nullptr));
  if (!full.ends_with(L"\\_")) return to_utf16(path);
  // The root of a drive keeps its backslash.
  full.resize(full.size() - (full.ends_with(L":\\_") ? 1 : 2));
  if (full.starts_with(LR"(\\?\)") || full.starts_with(LR"(\\.\)")) return full;
  return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

bool checked(bool succeeded) {
  if (!succeeded) errno = errno_of(GetLastError());
  return succeeded;
}

std::optional<FileStatus> status_of_handle(HANDLE file) {
  using Kind = FileStatus::Kind;
  if (const DWORD type = GetFileType(file); type != FILE_TYPE_DISK) {
    return FileStatus{type == FILE_TYPE_PIPE ? Kind::kPipe : Kind::kOther};
  }
  BY_HANDLE_FILE_INFORMATION facts{};
  FILE_BASIC_INFO times{};
  if (!checked(GetFileInformationByHandle(file, &facts) &&
               GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times))) {
    return std::nullopt;
  }
  FileIdentity identity{facts.dwVolumeSerialNumber,
                        uint64_t{facts.nFileIndexHigh} << 32 | facts.nFileIndexLow};
  // ReFS, as on a Dev Drive, needs 128 bits. FAT does not answer this question.
  if (FILE_ID_INFO id{}; GetFileInformationByHandleEx(file, FileIdInfo, &id, sizeof id)) {
    identity.number = load<uint64_t>(id.FileId.Identifier);
    identity.high_number = load<uint64_t>(id.FileId.Identifier + 8);
  }
  const bool is_folder = (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
  const int64_t modified = nanoseconds_of(times.LastWriteTime);
  return FileStatus{
      .kind = is_folder ? Kind::kFolder : Kind::kRegular,
      .identity = identity,
      .size = uint64_t{facts.nFileSizeHigh} << 32 | facts.nFileSizeLow,
      .modified = modified,
      // FAT keeps no such time.
      .changed = times.ChangeTime.QuadPart == 0 ? modified : nanoseconds_of(times.ChangeTime)};
}

}  // namespace dexlab::platform
