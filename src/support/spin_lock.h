#pragma once

#include <sched.h>

#include <atomic>

namespace dexlab {

/// For what is held for nanoseconds, unless its holder has lost the processor.
class SpinLock {
 public:
  void lock() {
    while (held_.exchange(true, std::memory_order_acquire)) wait();
  }
  void unlock() { held_.store(false, std::memory_order_release); }

 private:
  [[gnu::noinline]] void wait() const {
    for (int tries = 1; held_.load(std::memory_order_relaxed); ++tries) {
      if (tries % 2048 == 0) sched_yield();
    }
  }

  std::atomic<bool> held_ = false;
};

}  // namespace dexlab
