#include "compiler/driver/engine.h"

#include "compiler/driver/compilation.h"
#include "support/error.h"

namespace dexlab::compiler {
namespace {

void run_passes(Compilation& compilation) {
  const auto pass = [&](std::string_view title, void (*function)(Compilation&)) {
    const timing::Scope scope = compilation.timing.scope(title);
    try {
      function(compilation);
    } catch (const Error&) {
      // A file that is being rewritten looks damaged, and then the change is the cause to report.
      compilation.check_inputs_unchanged();
      throw;
    }
  };
  pass("Read", read_inputs);
  if (compilation.options.shrink) {
    pass("Shrink", shrink_classes);
  } else if (!compilation.class_files.empty()) {
    pass("Compile", compile_classes);
  }
  if (!compilation.options.dump_ir.empty() && !compilation.has_dumped_ir) {
    compilation.diagnostics.warn(
        Diagnostics::kOther,
        fmt::format(
            "--dump-ir: no compiled method has '{}' in its name; a name is as in a.b.C.f(int)",
            compilation.options.dump_ir));
  }
  pass("Unite", unite_classes);
  if (compilation.shrunk) pass("Map lines", map_lines);
  pass("Collect", collect);
  if (compilation.has_checksums) pass("Checksum helpers", complete_checksums);
  pass("Distribute", distribute);
  pass("Report", make_reports);
  compilation.diagnostics.stop_if_failed();
  pass("Write", write_output);
}

}  // namespace

Engine::Engine(size_t cache_bytes)
    : cache_(cache_bytes == 0 ? nullptr : std::make_unique<program::IndexCache>(cache_bytes)) {}

program::IndexCache::Statistics Engine::cache_statistics() const {
  return cache_ ? cache_->statistics() : program::IndexCache::Statistics();
}

Result Engine::compile(Options options, const Listener& listener, timing::Timing& timing) {
  options.intermediate |= options.is_per_class();
  validate(options);
  const auto compilation = std::make_shared<Compilation>(std::move(options), listener, timing);
  compilation->cache = cache_.get();
  if (cache_) compilation->class_path.keep_indexes_in(*cache_);
  threads_.run([&] { run_passes(*compilation); });
  Result result = std::move(compilation->result);
  result.working_memory = compilation;
  return result;
}

}  // namespace dexlab::compiler
