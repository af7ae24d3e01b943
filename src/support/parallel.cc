#include "support/parallel.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace dexlab {

unsigned default_thread_count() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

void parallel_for(size_t count, unsigned threads, FunctionRef<void(size_t, unsigned)> work) {
  std::atomic<size_t> next = 0;
  std::mutex failure_mutex;
  std::exception_ptr failure;
  size_t failed_index = count;

  const auto drain = [&](unsigned worker) {
    for (size_t index = next++; index < count; index = next++) {
      try {
        work(index, worker);
      } catch (...) {
        next = count;
        const std::lock_guard<std::mutex> lock(failure_mutex);
        if (index < failed_index) {
          failed_index = index;
          failure = std::current_exception();
        }
      }
    }
  };

  {
    std::vector<std::jthread> helpers;
    for (unsigned worker = 1; worker < std::min<size_t>(threads, count); ++worker) {
      helpers.emplace_back(drain, worker);
    }
    drain(0);
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace dexlab
