// A clock and a memory gauge that only the test moves.
#pragma once

#include <dexlab/timing.h>

namespace dexlab::timing {

constexpr std::int64_t kMs = 1'000'000;

inline std::int64_t fake_now = 0;
inline std::int64_t fake_memory = 0;

inline Options fake_options(Options options = {}) {
  options.clock = [] { return fake_now; };
  options.memory_probe = [] { return fake_memory; };
  return options;
}

inline void pass(std::int64_t milliseconds) { fake_now += milliseconds * kMs; }

inline void spend(Timing& timing, std::string_view title, std::int64_t milliseconds) {
  timing.time(title, [&] { pass(milliseconds); });
}

}  // namespace dexlab::timing
