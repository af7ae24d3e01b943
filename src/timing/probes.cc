// The default clock and memory probe.
#include <dexlab/timing.h>

#if defined(_WIN32)
#include <windows.h>
// This one needs windows.h first.
#include <psapi.h>
#elif defined(__APPLE__)
#include <mach/mach.h>
#endif

#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>

namespace dexlab::timing {

std::int64_t steady_nanoseconds() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::nanoseconds>(now).count();
}

#if defined(_WIN32)

std::int64_t resident_bytes() {
  PROCESS_MEMORY_COUNTERS counters{};
  GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return static_cast<std::int64_t>(counters.WorkingSetSize);
}

#elif defined(__APPLE__)

std::int64_t resident_bytes() {
  mach_task_basic_info info{};
  mach_msg_type_number_t count = MACH_TASK_BASIC_INFO_COUNT;
  task_info(mach_task_self(), MACH_TASK_BASIC_INFO, reinterpret_cast<task_info_t>(&info), &count);
  return static_cast<std::int64_t>(info.resident_size);
}

#else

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

#endif

}  // namespace dexlab::timing
