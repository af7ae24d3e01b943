#include "support/mapped_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "support/error.h"
#include "support/file_descriptor.h"

namespace dexlab {

MappedFile::MappedFile(const std::string& path) {
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  const FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status {};
  if (!file.is_open() || fstat(file.number(), &status) != 0) fail_with_errno(path, "open");
  if (S_ISDIR(status.st_mode)) fail("{}: is a directory, not a file", path);
  if (!S_ISREG(status.st_mode)) fail("{}: is not a regular file", path);
  if (status.st_size == 0) return;
  const void* data = mmap(nullptr, status.st_size, PROT_READ, MAP_PRIVATE, file.number(), 0);
  if (data == MAP_FAILED) fail_with_errno(path, "read");
  bytes_ = {static_cast<const uint8_t*>(data), static_cast<size_t>(status.st_size)};
}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) munmap(const_cast<uint8_t*>(bytes_.data()), bytes_.size());
}

}  // namespace dexlab
