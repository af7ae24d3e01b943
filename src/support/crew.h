// Parallel loops inside one task, such as the writing of one large file.
#pragma once

#include <string_view>

#include "support/function_ref.h"

namespace dexlab {

namespace timing {
class Timing;
}

/// The threads that a task may call on, and the timing tree that shows its loops. Work is divided
/// in the same way for any number of threads, so a trace shows what more of them could do.
class Crew {
 public:
  /// For a job that is done before a thread would have started: loops run in turn, unrecorded.
  Crew() = default;
  /// Only the thread that may use `timing` may start a loop.
  Crew(unsigned threads, timing::Timing& timing) : threads_(threads), timing_(&timing) {}

  unsigned threads() const { return threads_; }
  bool shares_work() const { return timing_ != nullptr; }

  /// Calls `work(index, worker)`, as parallel_for() does.
  void for_each(std::string_view title, size_t count,
                FunctionRef<void(size_t, unsigned)> work) const;

  struct Run {
    size_t begin;
    size_t end;
    unsigned worker;
  };
  /// The same for items that are too small to be tasks: they come in runs of about `length`.
  void for_each_run(std::string_view title, size_t count, size_t length,
                    FunctionRef<void(Run)> work) const;

 private:
  unsigned threads_ = 1;
  timing::Timing* timing_ = nullptr;
};

}  // namespace dexlab
