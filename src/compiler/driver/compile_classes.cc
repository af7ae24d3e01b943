#include <set>

#include "compiler/driver/api_levels.h"
#include "compiler/driver/back_half.h"
#include "compiler/driver/class_checksums.h"
#include "compiler/driver/compilation.h"
#include "compiler/driver/front_half.h"
#include "compiler/driver/name_checker.h"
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

  Compiled compile(ClassFile file, timing::Timing& timing, std::string* dump) {
    const ClassContent content = timing.time("Inflate", [&] { return ClassContent(file); });
    file.bytes = content.bytes();
    scratch_.reset();
    const DesugaredFile desugared = front_.desugar(file, scratch_, timing);
    back_.begin_input(file.position);
    const dex::TypeId owner = desugared.classes[0].cls->type;
    const std::span<ProgramClass> classes = arena_.allocate<ProgramClass>(desugared.classes.size());
    for (size_t i = 0; i < classes.size(); ++i) {
      const DesugaredClass& item = desugared.classes[i];
      classes[i] = {back_.compile(*item.cls, timing, dump), owner, item.role, true};
      classes[i].collected = arena_.make(
          collect_references(*classes[i].cls, compilation_.symbols, references_, arena_));
      // A class that is refused for its names may yet give way to another of its type.
      classes[i].has_valid_names = names_.accepts(*classes[i].collected);
      classes[i].adds_to_companion = i != 0 && adds_to_companion(*item.cls);
    }
    if (compilation_.has_checksums) classes[0].checksum = checksum_of_class_file(file.bytes);
    // Desugaring asks for the members of supertypes, which are seldom concrete classes.
    if (file.archived != nullptr &&
        !desugared.classes[0].cls->is(dex::kAccAbstract | dex::kAccInterface)) {
      file.archived->release();
    }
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
  dex::SymbolSet references_{compilation_.symbols};
  NameChecker names_{compilation_.symbols, compilation_.min_api};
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

/// The lists are by file.
struct Attempt {
  std::vector<Compiled> results;
  std::vector<std::string> dumps;
  std::vector<std::vector<dex::TypeId>> lookups;
  /// The Error that ended it, if any.
  std::exception_ptr failure;
};

Attempt compile_files(Compilation& compilation, const ApiLevels& levels) {
  const Options& options = compilation.options;
  const std::vector<ClassFile>& files = compilation.class_files;
  const FrontHalf front(options, compilation.min_api, compilation.symbols, compilation.class_path,
                        compilation.core_library.get(), levels.platform());
  Attempt attempt;
  attempt.results.resize(files.size());
  attempt.dumps.resize(options.dump_ir.empty() ? 0 : files.size());
  attempt.lookups.resize(options.desugar_graph_output ? files.size() : 0);
  PerWorker<ClassCompiler> compilers(compilation);
  const auto compile = [&](size_t i, const Compilation::Worker& worker) {
    std::optional<program::LookupLog> log;
    if (!attempt.lookups.empty()) log.emplace(attempt.lookups[i]);
    attempt.results[i] =
        compilers.get(worker, compilation, front, levels, worker.arena)
            .compile(files[i], worker.timing, attempt.dumps.empty() ? nullptr : &attempt.dumps[i]);
  };
  std::vector<uint64_t> sizes(files.size());
  std::ranges::transform(files, sizes.begin(), [](const ClassFile& file) {
    return file.archived != nullptr ? file.archived->size() : file.bytes.size();
  });
  try {
    // The dumps up to a failure are complete only if the files start in order.
    if (attempt.dumps.empty()) {
      compilation.for_each_by_size("Compile classes", sizes, compile);
    } else {
      compilation.for_each("Compile classes", files.size(), compile);
    }
  } catch (const Error&) {
    attempt.failure = std::current_exception();
  }
  return attempt;
}

/// The files of an archive are first taken to be named after their classes, as nearly all are. One
/// that is not ends that attempt, in which any class may have been misled about another.
Attempt compile_under_true_names(Compilation& compilation) {
  ApiLevels levels(compilation);
  Attempt attempt = compile_files(compilation, levels);
  const uint32_t positions = compilation.archived_classes.size();
  if (!attempt.failure || positions == 0 || !read_archived_classes(compilation)) return attempt;
  // Positions name call sites, and those of the first attempt must not be found again.
  for (ClassFile& file : compilation.class_files) file.position += positions;
  compilation.class_path.forget_class_files();
  compilation.add_class_files_to_path();
  levels.forget_classes(compilation);
  return compile_files(compilation, levels);
}

}  // namespace

void compile_classes(Compilation& compilation) {
  const std::vector<ClassFile>& files = compilation.class_files;
  compilation.timing.time("Open class path", [&] { compilation.fill_class_path(); });
  const auto [results, dumps, lookups, failure] = compile_under_true_names(compilation);
  // A method that is refused is the one whose dump is most wanted.
  report_dumps(compilation, dumps, results);
  if (failure) std::rethrow_exception(failure);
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
