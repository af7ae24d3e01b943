// Takes the place of compile_classes() for R8's work: between the two halves of compiling, the
// whole program is traced, pruned and renamed.
#include "compiler/driver/api_levels.h"
#include "compiler/driver/back_half.h"
#include "compiler/driver/compilation.h"
#include "compiler/driver/front_half.h"
#include "compiler/driver/link_helpers.h"
#include "compiler/driver/mapping/source_file.h"
#include "compiler/driver/shrink/parameter_names.h"
#include "compiler/driver/shrink/services.h"
#include "compiler/shrink/id_table.h"
#include "compiler/shrink/shrink.h"
#include "formats/desugared_library/configuration.h"
#include "formats/keep_rules/configuration.h"
#include "formats/mapping/mapping.h"
#include "support/error.h"
#include "support/text.h"

namespace dexlab::compiler {
namespace {

using dex::TypeId;
using Finding = shrink::Finding;

class ShrinkerHost final : public shrink::Host {
 public:
  ShrinkerHost(Compilation& compilation, const FrontHalf& front, const program::Platform* platform)
      : compilation_(compilation),
        front_(front),
        platform_(platform),
        builders_(compilation),
        workers_(compilation.threads),
        warnings_(compilation.class_files.size()) {
    for (const ClassFile& file : compilation.class_files) {
      if (const ClassFile* first = std::exchange(files_[file.type], &file)) {
        fail("{}: class {} is defined twice: here and in {}", file.origin,
             compilation.symbols.describe(file.type), first->origin);
      }
    }
  }

  shrink::LoadedFile load(TypeId type, unsigned worker) override {
    const ClassFile& file = *files_.get(type);
    const DesugaredFile desugared =
        front_.desugar(file, workers_[worker]->arena, workers_[worker]->timing);
    warnings_[&file - compilation_.class_files.data()] = desugared.warnings;
    shrink::LoadedFile loaded;
    for (const DesugaredClass& item : desugared.classes) loaded.classes.push_back(item.cls);
    for (const MethodSource& source : desugared.method_sources) {
      loaded.methods.push_back({source.id, source.original});
    }
    return loaded;
  }

  void build(const classfile::Class& cls, std::span<const classfile::Method* const> methods,
             unsigned worker,
             FunctionRef<void(const classfile::Method&, ir::Function&)> take) override {
    // Call sites get their final numbers later. Until then they need only differ.
    constexpr uint32_t kProvisional = 1U << 31;
    const ir::Options options{.min_api = compilation_.min_api, .debug = compilation_.options.debug};
    codegen::MethodCompiler& builder =
        builders_.get(*workers_[worker], compilation_.symbols, compilation_.class_path, options,
                      workers_[worker]->arena, platform_);
    builder.begin_input(kProvisional + batches_++);
    builder.begin_class(cls);
    for (const classfile::Method* method : methods)
      take(*method, builder.build(*method, workers_[worker]->timing));
  }

  void for_each(std::string_view title, size_t count,
                FunctionRef<void(size_t, unsigned, Arena&)> task) override {
    compilation_.for_each(title, count, [&](size_t i, const Compilation::Worker& worker) {
      workers_[worker.index] = &worker;
      task(i, worker.index, worker.arena);
    });
  }

  bool is_supplied(TypeId type) const override {
    const std::string_view name = compilation_.symbols[type];
    // The helpers of a class on the class path come with that class's own compilation.
    if (name.ends_with("$-CC;") || name.ends_with("-IA;")) return true;
    const auto* library = compilation_.core_library.get();
    const auto begins_name = [&](std::string_view prefix) { return name.starts_with(prefix); };
    return library != nullptr && (begins_name(library->runtime_prefix) ||
                                  std::ranges::any_of(library->maintained, begins_name));
  }

  bool is_newer(shrink::Item item) const override {
    if (platform_ == nullptr) return false;
    const int api = compilation_.min_api;
    switch (item.kind) {
      case shrink::Item::Kind::kClass: return platform_->newer_class(item.type(), api).has_value();
      case shrink::Item::Kind::kField:
        return platform_->newer_member(item.field(), api).has_value();
      default: return platform_->newer_member(item.method(), api).has_value();
    }
  }

  void report_warnings() const {
    for (const std::span<const std::string_view> list : warnings_) {
      for (const std::string_view text : list)
        compilation_.diagnostics.warn(Diagnostics::kOther, text);
    }
  }

 private:
  Compilation& compilation_;
  const FrontHalf& front_;
  const program::Platform* platform_;
  PerWorker<codegen::MethodCompiler> builders_;
  std::atomic<uint32_t> batches_ = 0;
  shrink::IdTable<TypeId, const ClassFile*> files_;
  /// Each is valid while its worker is in a task.
  std::vector<const Compilation::Worker*> workers_;
  /// Parallel to the class files.
  std::vector<std::span<const std::string_view>> warnings_;
};

/// The output's classes, before those of the library.
class OutputClasses final : public classfile::ClassFinder {
 public:
  OutputClasses(const classfile::ClassPath& inputs,
                std::span<const classfile::Class* const> classes)
      : inputs_(inputs) {
    for (const classfile::Class* cls : classes) classes_[cls->type] = cls;
  }

  classfile::Definition find(TypeId type, classfile::Detail detail) const override {
    const classfile::Definition input = inputs_.find(type, detail);
    const classfile::Class* own = classes_.get(type);
    // A stub yields to the class that it stands in for.
    if (own == nullptr || (input && input.source != classfile::Source::kProgram)) return input;
    return {own, classfile::Source::kProgram};
  }

 private:
  const classfile::ClassPath& inputs_;
  shrink::IdTable<TypeId, const classfile::Class*> classes_;
};

void report(Compilation& compilation, const Finding& finding) {
  Diagnostics& diagnostics = compilation.diagnostics;
  switch (finding.kind) {
    case Finding::Kind::kMissingClass:
      return diagnostics.report(
          compilation.rules->ignores_warnings ? Level::kWarning : Level::kError,
          Diagnostics::kMissingDefinitions, finding.message);
    case Finding::Kind::kNotDiscarded:
      return diagnostics.report(Level::kError, Diagnostics::kCheckDiscard, finding.message);
    case Finding::Kind::kOpenReflection:
      return diagnostics.warn(Diagnostics::kUnresolvedReflection, finding.message);
    case Finding::Kind::kOther: return diagnostics.warn(Diagnostics::kOther, finding.message);
  }
}

/// Listing them reads them all, so it is done only for the rules that can match them.
std::vector<TypeId> class_path_types(Compilation& compilation) {
  std::vector<TypeId> types;
  if (std::ranges::none_of(compilation.rules->rules, [](const keep_rules::Rule& rule) {
        return rule.condition || rule.kind == keep_rules::RuleKind::kIdentifierNameString;
      })) {
    return types;
  }
  std::vector<classfile::Resource> files;
  compilation.class_path.list(classfile::Source::kClassPath, files);
  types.resize(files.size());
  compilation.for_each("List class path", files.size(), [&](size_t i, const auto& worker) {
    if (files[i].kind != classfile::Resource::Kind::kClass) return;
    const TypeId type =
        classfile::read_class(files[i].load(worker.arena), files[i].origin(),
                              classfile::Detail::kHeader, compilation.symbols, worker.arena)
            ->type;
    const auto found = compilation.class_path.find(type, classfile::Detail::kHeader);
    if (found && found.source == classfile::Source::kClassPath) types[i] = type;
  });
  std::erase(types, TypeId::kNone);
  std::ranges::sort(types, {}, [&](TypeId type) { return compilation.symbols[type]; });
  types.erase(std::ranges::unique(types).begin(), types.end());
  return types;
}

shrink::Shrunk run_shrinker(Compilation& compilation, ShrinkerHost& host) {
  const keep_rules::Configuration& rules = *compilation.rules;
  const ShrinkOptions& options = *compilation.options.shrink;
  std::vector<TypeId> types;
  for (const ClassFile& file : compilation.class_files) types.push_back(file.type);
  std::ranges::sort(types, {}, [&](TypeId type) { return compilation.symbols[type]; });
  std::optional<Mapping> mapping;
  if (!rules.apply_mapping.empty()) {
    compilation.side_inputs.watch(rules.apply_mapping);
    mapping.emplace(read_text_file(rules.apply_mapping), rules.apply_mapping);
  }
  const std::vector<shrink::Service> services = services_of(compilation);
  const std::vector<TypeId> others = class_path_types(compilation);
  return shrink::shrink(
      {.symbols = compilation.symbols,
       .inputs = compilation.class_path,
       .types = types,
       .class_path_types = others,
       .rules = rules,
       .services = services,
       .mapping = mapping ? &*mapping : nullptr,
       .shrinks = options.shrinks && rules.shrinks,
       .renames = options.renames && rules.obfuscates && !compilation.options.debug,
       .optimisation = compilation.options.debug ? shrink::Optimisation::kNone
                       : rules.optimizes         ? shrink::Optimisation::kFull
                                                 : shrink::Optimisation::kLocal,
       .disabled_passes = options.disabled_passes,
       .min_api = compilation.min_api,
       .maps_inlined_code = needs_mapping(compilation),
       .reports_on_rules = options.keep_report_output.has_value(),
       .threads = compilation.threads,
       .host = host,
       .timing = compilation.timing});
}

void compile_output(Compilation& compilation, shrink::Shrunk& shrunk, const ApiLevels& levels) {
  const Options& options = compilation.options;
  const OutputClasses finder(compilation.class_path, shrunk.classes);
  compilation.classes.resize(shrunk.classes.size());
  std::vector<std::string> dumps(options.dump_ir.empty() ? 0 : shrunk.classes.size());
  PerWorker<BackHalf> halves(compilation);
  compilation.for_each("Compile classes", shrunk.classes.size(), [&](size_t i, const auto& worker) {
    BackHalf& back = halves.get(worker, options, compilation.min_api, compilation.symbols, finder,
                                worker.arena, levels.platform());
    uint64_t next_call_site = uint64_t{i} << 32;
    const auto load = [&](size_t method, ir::Function& function) {
      return shrunk.code->load(shrunk.classes[i]->methods[method],
                               shrunk.outcome.classes[i].methods[method], function, next_call_site,
                               worker.arena);
    };
    const classfile::Class& cls = *shrunk.classes[i];
    const dex::Class* compiled =
        back.compile(cls, load, worker.timing, dumps.empty() ? nullptr : &dumps[i]);
    if (compilation.rules->keeps_parameter_names) {
      compiled = with_parameter_names(*compiled, shrunk.outcome.classes[i], compilation.class_path,
                                      compilation.symbols, worker.arena);
    }
    compilation.classes[i] = {compiled, cls.type, ProgramClass::Role::kOrdinary, true};
  });
  for (const std::string& dump : dumps) {
    compilation.has_dumped_ir |= !dump.empty();
    if (!dump.empty() && compilation.listener.ir_dump) compilation.listener.ir_dump(dump);
  }
}

void supply_if_needed(Compilation& compilation, const dex::Class& cls, shrink::Shrunk& shrunk) {
  if (std::ranges::count(shrunk.outside_classes, cls.type) == 0 ||
      std::ranges::count(shrunk.classes, cls.type, &classfile::Class::type) != 0) {
    return;
  }
  compilation.classes.push_back({&cls, cls.type});
  shrink::ClassOrigin origin{.type = cls.type, .original = cls.type, .is_synthesized = true};
  for (const dex::Method& method : cls.methods) origin.methods.push_back({method.id, method.id});
  shrunk.outcome.classes.push_back(std::move(origin));
}

}  // namespace

void shrink_classes(Compilation& compilation) {
  compilation.timing.time("Open class path", [&] { compilation.fill_class_path(); });
  std::vector<const dex::Class*> suppliable;
  if (compilation.options.desugar) suppliable = suppliable_classes(compilation);
  for (const dex::Class* cls : suppliable) compilation.class_path.add_program_class(*cls);
  const ApiLevels levels(compilation);
  const FrontHalf front(compilation.options, compilation.min_api, compilation.symbols,
                        compilation.class_path, compilation.core_library.get(), levels.platform());
  ShrinkerHost host(compilation, front, levels.platform());
  shrink::Shrunk shrunk = run_shrinker(compilation, host);

  host.report_warnings();
  if (!shrunk.answers.empty() && compilation.listener.print)
    compilation.listener.print(shrunk.answers);
  for (const Finding& finding : shrunk.findings) report(compilation, finding);
  compilation.diagnostics.stop_if_failed();
  compilation.result.reports.seeds = std::move(shrunk.seeds);
  compilation.result.reports.usage = std::move(shrunk.usage);

  compile_output(compilation, shrunk, levels);
  for (const dex::Class* cls : suppliable) supply_if_needed(compilation, *cls, shrunk);
  compilation.shrunk = std::make_shared<shrink::Outcome>(std::move(shrunk.outcome));
}

}  // namespace dexlab::compiler
