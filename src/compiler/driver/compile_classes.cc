#include <set>

#include "compiler/driver/api_levels.h"
#include "compiler/driver/back_half.h"
#include "compiler/driver/class_checksums.h"
#include "compiler/driver/compilation.h"
#include "compiler/driver/front_half.h"
#include "compiler/driver/reports/reports.h"
#include "compiler/program/lookup_log.h"
#include "support/error.h"

namespace dexlab::compiler {
namespace {

struct Compiled {
  /// Empty if the file failed, or was not reached.
  std::span<const ProgramClass> classes;
  std::span<const desugar::MissingClass> missing_classes;
  std::span<const std::string_view> warnings;
  std::span<const MethodSource> method_sources;
};

/// Takes one class file after another through both halves. The front half's result is needed only
/// until the back half is done, so each file reuses the same memory, which stays in the cache.
class ClassCompiler {
 public:
  ClassCompiler(Compilation& compilation, const FrontHalf& front, const ApiLevels& levels,
                Arena& arena)
      : compilation_(compilation),
        front_(front),
        back_(compilation.options, compilation.min_api, compilation.symbols, compilation.class_path,
              arena, levels.platform()),
        arena_(arena) {}

  Compiled compile(const ClassFile& file, timing::Timing& timing, std::string* dump) {
    scratch_.reset();
    const DesugaredFile desugared = front_.desugar(file, scratch_, timing);
    back_.begin_input(file.position);
    const dex::TypeId owner = desugared.classes[0].cls->type;
    const std::span<ProgramClass> classes = arena_.allocate<ProgramClass>(desugared.classes.size());
    for (size_t i = 0; i < classes.size(); ++i) {
      const DesugaredClass& item = desugared.classes[i];
      classes[i] = {back_.compile(*item.cls, timing, dump), owner, item.role, true};
      classes[i].adds_to_companion = i != 0 && adds_to_companion(*item.cls);
    }
    if (compilation_.has_checksums) classes[0].checksum = checksum_of_class_file(file.bytes);
    const std::span<std::string_view> warnings = arena_.copy(desugared.warnings);
    for (std::string_view& text : warnings) text = arena_.copy_text(text);
    return {classes, arena_.copy(desugared.missing_classes), warnings,
            arena_.copy(desugared.method_sources)};
  }

 private:
  /// Each file of such an output must hold the same whichever other classes are compiled with it.
  bool adds_to_companion(const classfile::Class& helper) const {
    if (!compilation_.options.is_per_class() ||
        !compilation_.symbols[helper.type].ends_with("$-CC;")) {
      return false;
    }
    const auto found = compilation_.class_path.find(helper.type, classfile::Detail::kHeader);
    // A class from DEX has no version, and may be an earlier output of this very interface.
    return found && found->version != 0;
  }

  const Compilation& compilation_;
  const FrontHalf& front_;
  BackHalf back_;
  Arena& arena_;
  Arena scratch_;
};

/// Stops after the first file that failed: how far later ones got depends on the threads.
void report_dumps(Compilation& compilation, std::span<const std::string> dumps,
                  std::span<const Compiled> results) {
  for (size_t i = 0; i < dumps.size(); ++i) {
    if (!dumps[i].empty()) {
      compilation.has_dumped_ir = true;
      if (compilation.listener.ir_dump) compilation.listener.ir_dump(dumps[i]);
    }
    if (results[i].classes.empty()) return;
  }
}

}  // namespace

void compile_classes(Compilation& compilation) {
  const Options& options = compilation.options;
  const std::vector<ClassFile>& files = compilation.class_files;
  compilation.timing.time("Open class path", [&] { compilation.fill_class_path(); });
  const ApiLevels levels(compilation);
  const FrontHalf front(options, compilation.min_api, compilation.symbols, compilation.class_path,
                        compilation.core_library.get(), levels.platform());

  std::vector<Compiled> results(files.size());
  std::vector<std::string> dumps(options.dump_ir.empty() ? 0 : files.size());
  std::vector<std::vector<dex::TypeId>> lookups(options.desugar_graph_output ? files.size() : 0);
  PerWorker<ClassCompiler> compilers(compilation);
  try {
    compilation.for_each("Compile classes", files.size(), [&](size_t i, const auto& worker) {
      std::optional<program::LookupLog> log;
      if (!lookups.empty()) log.emplace(lookups[i]);
      results[i] = compilers.get(worker, compilation, front, levels, worker.arena)
                       .compile(files[i], worker.timing, dumps.empty() ? nullptr : &dumps[i]);
    });
  } catch (const Error&) {
    // A method that is refused is the one whose dump is most wanted.
    report_dumps(compilation, dumps, results);
    throw;
  }
  report_dumps(compilation, dumps, results);

  if (!lookups.empty()) compilation.result.reports.desugar_graph = graph_of(compilation, lookups);

  std::set<dex::TypeId> reported;
  for (size_t i = 0; i < files.size(); ++i) {
    compilation.classes.insert(compilation.classes.end(), results[i].classes.begin(),
                               results[i].classes.end());
    for (const MethodSource& source : results[i].method_sources) {
      compilation.method_sources.emplace(source.id, source);
    }
    for (const std::string_view warning : results[i].warnings) {
      const bool is_of_backport = warning.ends_with(desugar::kIgnoredBackport);
      compilation.diagnostics.warn(
          is_of_backport ? Diagnostics::kIgnoredBackport : Diagnostics::kOther, warning);
    }
    for (const desugar::MissingClass& missing : results[i].missing_classes) {
      if (!reported.insert(missing.type).second) continue;
      compilation.diagnostics.warn(
          Diagnostics::kMissingClass,
          fmt::format(
              "{}: class {} was not found. It is needed for {}; add it with --lib or --classpath",
              files[i].origin, compilation.symbols.describe(missing.type), missing.purpose));
    }
  }
}

}  // namespace dexlab::compiler
