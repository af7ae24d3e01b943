#include "support/files/regular_file.h"

#include "support/error.h"

namespace dexlab {

RegularFile open_regular_file(const std::string& path) {
  platform::File file = platform::File::open_without_waiting(path);
  const std::optional<platform::FileStatus> status = file.status();
  if (!status) fail_with_errno(path, "open");
  if (status->is_folder()) fail("{}: is a directory, not a file", path);
  if (!status->is_regular()) fail("{}: is not a regular file", path);
  return {std::move(file), status->size};
}

}  // namespace dexlab
