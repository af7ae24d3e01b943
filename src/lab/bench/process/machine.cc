#include "lab/bench/process/machine.h"

#include <sys/sysinfo.h>
#include <sys/utsname.h>

#include <fstream>

#include "lab/bench/process/process.h"
#include "support/parallel.h"
#include "support/text.h"

namespace dexlab::bench {

namespace {

std::string processor(std::string_view architecture) {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    const std::string_view value = trim(std::string_view(line).substr(line.find(':') + 1));
    if (line.starts_with("model name")) return std::string(value);
    // Arm processors have a part number instead.
    if (line.starts_with("CPU part")) return fmt::format("{} part {}", architecture, value);
  }
  return std::string(architecture);
}

}  // namespace

Machine this_machine() {
  utsname system{};
  uname(&system);
  struct sysinfo memory {};
  sysinfo(&memory);
  const unsigned cores = default_thread_count();
  const std::string hardware =
      fmt::format("{}, {} core{}", processor(system.machine), cores, cores == 1 ? "" : "s");
  const std::string chosen = environment_variable("DEXLAB_MACHINE");
  return {.name = chosen.empty() ? hardware : chosen,
          .details = fmt::format("{}, {:.1f} GiB, {} {}", hardware,
                                 static_cast<double>(memory.totalram) * memory.mem_unit / (1 << 30),
                                 system.sysname, system.release)};
}

}  // namespace dexlab::bench
