#pragma once

#include <cstddef>
#include <memory>

#include "support/function_ref.h"

namespace dexlab {

/// The number of processors that this process may run on.
unsigned default_thread_count();

/// Calls `work(index, worker)` for each index below `count`, in order of starting, on at most
/// `threads` threads. Loops inside `work` share those threads, and add none. `worker` is below
/// `threads`; worker 0 is the caller and takes item 0, so one item starts no thread. After an
/// exception no further item starts, and that of the lowest index is rethrown: which error is
/// reported does not depend on scheduling.
void parallel_for(size_t count, unsigned threads, FunctionRef<void(size_t, unsigned)> work);

/// Threads for parallel_for(). They start when a loop first needs them and stay for later loops, so
/// there are never more than the widest loop asked for. If the system refuses to start one, the
/// others do its work. Loops outside any run() share one pool that lasts as long as the process.
class ThreadPool {
 public:
  ThreadPool();
  /// Ends the threads. No call of run() may be in progress.
  ~ThreadPool();

  /// Calls `job` on this thread. Every loop in it, at any depth, uses this pool's threads, so the
  /// code in between need not pass the pool on. Several threads may call this at once.
  void run(FunctionRef<void()> job);

  class Threads;

 private:
  std::unique_ptr<Threads> threads_;
};

}  // namespace dexlab
