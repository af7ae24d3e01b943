#pragma once

#include <cstddef>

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

}  // namespace dexlab
