#include "support/platform/file.h"

#include <algorithm>
#include <vector>

#include "support/platform/windows/win32.h"

namespace dexlab::platform {
namespace {

intptr_t open_handle(const std::string& path, DWORD access, DWORD disposition, DWORD flags = 0,
                     SECURITY_ATTRIBUTES* security = nullptr) {
  const HANDLE file = CreateFileW(native_path(path).c_str(), access, kShareAll, security,
                                  disposition, flags, nullptr);
  checked(file != INVALID_HANDLE_VALUE);
  return reinterpret_cast<intptr_t>(file);
}

HANDLE handle_of(const File& file) { return reinterpret_cast<HANDLE>(file.handle()); }

/// Who may use a file, as a security descriptor. Empty where the file system has no such thing.
std::vector<char> permissions_of(const std::string& path) {
  const std::wstring native = native_path(path);
  DWORD size = 0;
  GetFileSecurityW(native.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<char> descriptor(size);
  if (!GetFileSecurityW(native.c_str(), DACL_SECURITY_INFORMATION, descriptor.data(), size,
                        &size)) {
    descriptor.clear();
  }
  return descriptor;
}

std::optional<size_t> read_some(const File& file, std::span<uint8_t> into, OVERLAPPED* place) {
  DWORD count = 0;
  if (ReadFile(handle_of(file), into.data(), into.size(), &count, place)) return count;
  const bool is_at_end = GetLastError() == ERROR_BROKEN_PIPE || GetLastError() == ERROR_HANDLE_EOF;
  return checked(is_at_end) ? std::optional<size_t>(0) : std::nullopt;
}

}  // namespace

File File::open(const std::string& path) {
  return File(open_handle(path, GENERIC_READ, OPEN_EXISTING));
}

File File::open_without_waiting(const std::string& path) {
  // The flag lets a folder be opened, so that the caller can say what is wrong with it.
  return File(open_handle(path, GENERIC_READ, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS));
}

File File::create(const std::string& path, const Target& replaced, uint64_t) {
  std::vector<char> permissions;
  if (replaced.kind == Target::Kind::kFile) permissions = permissions_of(replaced.path);
  SECURITY_ATTRIBUTES security{sizeof security, permissions.empty() ? nullptr : permissions.data()};
  return File(open_handle(path, GENERIC_WRITE, CREATE_NEW, 0, &security));
}

File File::open_stream(const Target& stream) {
  return File(open_handle(stream.path, GENERIC_WRITE, OPEN_EXISTING));
}

File::~File() {
  if (is_open()) CloseHandle(handle_of(*this));
}

std::optional<FileStatus> File::status() const {
  return is_open() ? status_of_handle(handle_of(*this)) : std::nullopt;
}

std::optional<size_t> File::read(std::span<uint8_t> into) const {
  return read_some(*this, into.first(std::min(into.size(), kLargestTransfer)), nullptr);
}

std::optional<size_t> File::read_at(uint64_t offset, std::span<uint8_t> into) const {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = offset >> 32;
  return read_some(*this, into.first(std::min(into.size(), kLargestTransfer)), &place);
}

bool File::write_all(Bytes content) const {
  for (DWORD written = 0; !content.empty(); content = content.subspan(written)) {
    const DWORD size = std::min(content.size(), kLargestTransfer);
    if (!checked(WriteFile(handle_of(*this), content.data(), size, &written, nullptr)))
      return false;
  }
  return true;
}

}  // namespace dexlab::platform
