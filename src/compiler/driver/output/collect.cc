#include "compiler/driver/compilation.h"
#include "compiler/driver/name_checker.h"

namespace dexlab::compiler {

void collect(Compilation& compilation) {
  // One class is too little work for a task.
  constexpr size_t kClassesPerTask = 256;
  const std::vector<ProgramClass>& classes = compilation.classes;
  compilation.collected.resize(classes.size());
  PerWorker<dex::SymbolSet> scratch(compilation);
  NameChecker names(compilation.symbols, compilation.min_api);
  const size_t tasks = (classes.size() + kClassesPerTask - 1) / kClassesPerTask;
  compilation.for_each("Collect references", tasks, [&](size_t task, const auto& worker) {
    const size_t end = std::min(classes.size(), (task + 1) * kClassesPerTask);
    for (size_t i = task * kClassesPerTask; i < end; ++i) {
      const ProgramClass& item = classes[i];
      const bool is_known = item.collected != nullptr && item.collected->cls == item.cls;
      compilation.collected[i] =
          is_known
              ? *item.collected
              : dex::collect_references(*item.cls, compilation.symbols,
                                        scratch.get(worker, compilation.symbols), worker.arena);
      if (item.compiled && !(is_known && item.has_valid_names))
        names.check(compilation.collected[i]);
    }
  });
}

}  // namespace dexlab::compiler
