#include "support/crew.h"

#include <dexlab/timing.h>

#include <algorithm>

#include "support/parallel.h"

namespace dexlab {

void Crew::for_each(std::string_view title, size_t count,
                    FunctionRef<void(size_t, unsigned)> work) const {
  if (!shares_work() || count <= 1) {
    for (size_t index = 0; index < count; ++index) work(index, 0);
    return;
  }
  timing::Merger merger = timing_->merger(title, std::min<size_t>(threads_, count));
  merger.disable_slowest();
  parallel_for(count, threads_, [&](size_t index, unsigned worker) {
    const timing::Task task = merger.task(worker);
    work(index, worker);
  });
}

void Crew::for_each_run(std::string_view title, size_t count, size_t length,
                        FunctionRef<void(Run)> work) const {
  if (!shares_work()) return work({0, count, 0});
  for_each(title, (count + length - 1) / length, [&](size_t run, unsigned worker) {
    work({run * length, std::min(count, (run + 1) * length), worker});
  });
}

}  // namespace dexlab
