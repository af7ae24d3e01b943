// Windows lets nobody cut short a file that is mapped, so no part of one is ever lost.
#include "support/files/mapped_file.h"

#include <cerrno>
#include <memory>
#include <new>

#include "support/error.h"
#include "support/files/regular_file.h"
#include "support/platform/windows/win32.h"

namespace dexlab {

struct MappedFile::Region {
  Bytes bytes;
};

MappedFile::MappedFile(const std::string& path) {
  const auto [file, size] = open_regular_file(path);
  if (size == 0) return;
  auto region = std::make_unique<Region>();
  const platform::Handle mapping(CreateFileMappingW(reinterpret_cast<HANDLE>(file.handle()),
                                                    nullptr, PAGE_READONLY, 0, 0, nullptr));
  const void* data =
      mapping.is_open() ? MapViewOfFile(mapping.get(), FILE_MAP_READ, 0, 0, size) : nullptr;
  if (!platform::checked(data != nullptr)) {
    if (errno == ENOMEM) throw std::bad_alloc();
    fail_with_errno(path, "read");
  }
  region->bytes = {static_cast<const uint8_t*>(data), size};
  region_ = region.release();
}

MappedFile::~MappedFile() {
  if (region_ != nullptr) UnmapViewOfFile(region_->bytes.data());
  delete region_;
}

Bytes MappedFile::bytes() const { return region_ == nullptr ? Bytes() : region_->bytes; }

bool MappedFile::is_whole() const { return true; }

/// Windows takes a file's pages back by itself when memory runs short.
void release_pages(Bytes) {}

}  // namespace dexlab
