#include "compiler/driver/compilation.h"

#include "support/parallel.h"

namespace dexlab::compiler {

Compilation::Compilation(Options validated, const Listener& listener, timing::Timing& timing)
    : options(std::move(validated)),
      listener(listener),
      diagnostics(options.diagnostic_mappings, listener.diagnostic),
      timing(timing),
      threads(options.threads != 0 ? options.threads : default_thread_count()),
      arenas_(threads) {}

void Compilation::for_each(std::string_view title, size_t count,
                           FunctionRef<void(size_t, const Worker&)> task) {
  if (count == 0) return;
  timing::Merger merger = timing.merger(title, std::min<size_t>(threads, count));
  parallel_for(count, threads, [&](size_t index, unsigned worker) {
    const timing::Task timed = merger.task(worker);
    task(index, {worker, arenas_[worker].arena, timed.timing()});
  });
}

void Compilation::check_inputs_unchanged() const {
  for (const InputFiles* files : {&inputs.files(), &class_path.files(), &side_inputs}) {
    files->check_unchanged();
  }
}

}  // namespace dexlab::compiler
