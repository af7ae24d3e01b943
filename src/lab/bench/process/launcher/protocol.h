// What dexlab and its launcher say to each other, over a socket.
#pragma once

#include <cstdint>

namespace dexlab::bench::launcher {

/// Descriptors that the launcher starts with. Its 0, 1 and 2 are /dev/null.
constexpr int kSocket = 3;
constexpr int kLog = 4;
constexpr int kData = 5;
constexpr int kNull = 1;

/// Followed by `text_size` bytes of strings, each ending in a zero: the working folder, the
/// program's path, the arguments and the environment.
struct Request {
  uint32_t text_size;
  uint32_t argument_count;
  uint32_t environment_count;
  int32_t stdout_descriptor;
  int64_t timeout_ns;  ///< 0 for none.
};

struct Reply {
  int32_t start_error;  ///< errno, if the program did not start.
  int32_t wait_status;
  int64_t timed_out;
  int64_t wall_ns;
  int64_t cpu_ns;
  int64_t peak_bytes;
  int64_t instructions;  ///< 0 if they could not be counted.
};

}  // namespace dexlab::bench::launcher
