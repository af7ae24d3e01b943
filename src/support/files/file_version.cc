#include "support/files/file_version.h"

#include <sys/stat.h>

#include <chrono>

#include "support/hash.h"

namespace dexlab {

std::optional<FileVersion> FileVersion::of(const std::string& path) {
  using namespace std::chrono_literals;
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  const int64_t facts[] = {static_cast<int64_t>(status.st_dev),
                           static_cast<int64_t>(status.st_ino),
                           status.st_size,
                           status.st_mtim.tv_sec,
                           status.st_mtim.tv_nsec,
                           status.st_ctim.tv_sec,
                           status.st_ctim.tv_nsec};
  const auto changed = (1s * status.st_ctim.tv_sec) + (1ns * status.st_ctim.tv_nsec);
  const std::chrono::milliseconds tick = status.st_ctim.tv_nsec == 0 ? 3000ms : 50ms;
  return FileVersion{hash_bytes(raw_bytes(std::span(facts, 2))),
                     hash_bytes(raw_bytes<const int64_t>(facts)), now - changed > tick};
}

}  // namespace dexlab
