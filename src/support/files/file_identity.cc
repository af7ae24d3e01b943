#include "support/files/file_identity.h"

#include "support/platform/file_system.h"

namespace dexlab {

std::optional<FileIdentity> FileIdentity::of(const std::string& path) {
  const std::optional<platform::FileStatus> status = platform::status_of(path);
  return status ? std::optional(status->identity) : std::nullopt;
}

}  // namespace dexlab
