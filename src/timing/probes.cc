// The default clock and memory probe.
#include <dexlab/timing.h>

#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>

namespace dexlab::timing {

std::int64_t steady_nanoseconds() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::nanoseconds>(now).count();
}

// <cstdio>, because iostreams would add their initialisers to a static program's start-up.
std::int64_t resident_bytes() {
  constexpr std::string_view kKey = "VmRSS:";
  std::FILE* status = std::fopen("/proc/self/status", "r");
  if (status == nullptr) return 0;
  std::int64_t kibibytes = 0;
  for (std::array<char, 256> line{}; std::fgets(line.data(), line.size(), status) != nullptr;) {
    if (std::string_view(line.data()).starts_with(kKey)) {
      kibibytes = std::strtoll(line.data() + kKey.size(), nullptr, 10);
      break;
    }
  }
  std::fclose(status);
  return kibibytes * 1024;
}

}  // namespace dexlab::timing
