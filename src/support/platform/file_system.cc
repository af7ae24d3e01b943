#include "support/platform/file_system.h"

namespace dexlab::platform {

bool is_folder(const std::string& path) {
  const std::optional<FileStatus> status = status_of(path);
  return status && status->is_folder();
}

bool is_regular_file(const std::string& path) {
  const std::optional<FileStatus> status = status_of(path);
  return status && status->is_regular();
}

}  // namespace dexlab::platform
