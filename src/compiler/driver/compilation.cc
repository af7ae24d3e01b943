#include "compiler/driver/compilation.h"

#include "support/error.h"
#include "support/parallel.h"

namespace dexlab::compiler {

Compilation::Compilation(const Options& options, Diagnostics& diagnostics, timing::Timing& timing)
    : options(options),
      diagnostics(diagnostics),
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

void run(Compilation& compilation) {
  const auto pass = [&](std::string_view title, void (*function)(Compilation&)) {
    const timing::Scope scope = compilation.timing.scope(title);
    try {
      function(compilation);
    } catch (const Error&) {
      // A file that is being rewritten looks damaged.
      compilation.check_inputs_unchanged();
      throw;
    }
  };
  pass("Read", read_inputs);
  if (!compilation.class_files.empty()) pass("Compile", compile_classes);
  pass("Unite", unite_classes);
  pass("Collect", collect);
  pass("Distribute", distribute);
  compilation.diagnostics.stop_if_failed();
  pass("Write", write_output);
}

}  // namespace dexlab::compiler
