#include "support/files/file_version.h"

#include <chrono>

#include "support/hash.h"
#include "support/platform/file_system.h"

namespace dexlab {

std::optional<FileVersion> FileVersion::of(const std::string& path) {
  using namespace std::chrono_literals;
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  const std::optional<platform::FileStatus> status = platform::status_of(path);
  if (!status || !status->is_regular()) return std::nullopt;
  const uint64_t facts[] = {status->identity.device,
                            status->identity.number,
                            status->identity.high_number,
                            status->size,
                            static_cast<uint64_t>(status->modified),
                            static_cast<uint64_t>(status->changed)};
  const std::chrono::nanoseconds changed(status->changed);
  const std::chrono::milliseconds tick = changed % 1s == 0s ? 3000ms : 50ms;
  return FileVersion{hash_bytes(raw_bytes(std::span(facts, 3))),
                     hash_bytes(raw_bytes<const uint64_t>(facts)), now - changed > tick};
}

}  // namespace dexlab
