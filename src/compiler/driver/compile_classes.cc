#include <set>

#include "compiler/program/class_path.h"
#include "compiler/codegen/method_compiler.h"
#include "compiler/driver/compilation.h"
#include "compiler/driver/system_annotations.h"
#include "compiler/desugar/desugarer.h"
#include "support/error.h"

namespace dexlab::compiler {
namespace {

using Role = ProgramClass::Role;

constexpr uint32_t kClassFlags = 0x7611;
constexpr uint32_t kFieldFlags = 0x50df;
constexpr uint32_t kMethodFlags = 0x1dff;

struct Compiled {
  std::span<const ProgramClass> classes;
  std::span<const desugar::MissingClass> missing_classes;
  std::span<const std::string_view> warnings;
};

bool is_zero(const dex::Value& value) { return value.bits == 0; }

/// One worker's way from a class file to classes of the program model.
class ClassCompiler {
 public:
  ClassCompiler(Compilation& compilation, const desugar::Desugarer& desugarer, Arena& arena)
      : options_(compilation.options),
        symbols_(compilation.symbols),
        desugarer_(desugarer),
        arena_(arena),
        annotations_(symbols_, options_.intermediate, arena),
        methods_(symbols_, compilation.class_path,
                 {.min_api = compilation.min_api, .debug = options_.debug}, arena) {}

  Compiled compile(const ClassFile& file, timing::Timing& timing) {
    scratch_.reset();
    classfile::Warnings mended;
    const auto detail = options_.debug ? classfile::Detail::kLocals : classfile::Detail::kCode;
    classfile::Class& cls = *timing.time("Parse", [&] {
      return classfile::read_class(file.bytes, file.origin, detail, symbols_, scratch_, &mended);
    });
    const desugar::Result result =
        timing.time("Desugar", [&] { return desugarer_.desugar(cls, scratch_); });

    methods_.begin_input(file.position);
    const std::span<ProgramClass> classes =
        arena_.allocate<ProgramClass>(1 + result.helpers.size());
    classes[0] = {lower(cls, file.origin, timing), cls.type, Role::kOrdinary, true};
    for (size_t i = 0; i < result.helpers.size(); ++i) {
      const desugar::Helper& helper = result.helpers[i];
      classes[i + 1] = {lower(*helper.cls, file.origin, timing), cls.type, role_of(helper, file),
                        true};
    }
    ArenaVector<std::string_view> warnings;
    for (const std::string& text : mended) warnings.push_back(arena_, arena_.copy_text(text));
    for (const std::string_view text : result.warnings)
      warnings.push_back(arena_, arena_.copy_text(text));
    return {classes, arena_.copy(result.missing_classes), warnings.span()};
  }

 private:
  Role role_of(const desugar::Helper& helper, const ClassFile& file) const {
    if (helper.ownership == desugar::Ownership::kOwned) return Role::kOrdinary;
    if (helper.ownership == desugar::Ownership::kShared) return Role::kShared;
    if (options_.intermediate && options_.globals_output.empty()) {
      fail(
          "{}: the class needs the global class {}, so an intermediate build needs "
          "--globals-output",
          file.origin, symbols_.describe(helper.cls->type));
    }
    return Role::kGlobal;
  }

  const dex::Class* lower(classfile::Class& cls, std::string_view origin, timing::Timing& timing) {
    cls.origin = origin;
    if (cls.superclass == dex::TypeId::kNone && cls.type != symbols_.common().object) {
      fail("{}: class {} has no superclass", origin, symbols_.describe(cls.type));
    }
    methods_.begin_class(cls);
    const std::span<dex::Method> methods = arena_.array<dex::Method>(cls.methods.size());
    for (size_t i = 0; i < methods.size(); ++i) {
      if (cls.methods[i].body != nullptr)
        methods[i].code = methods_.compile(cls.methods[i], timing);
    }

    const timing::Scope scope = timing.scope("Convert metadata");
    for (size_t i = 0; i < methods.size(); ++i) {
      const classfile::Method& method = cls.methods[i];
      methods[i].id = method.id;
      methods[i].access = flags_of(method);
      methods[i].annotations = annotations_.of(method);
      methods[i].parameter_annotations = annotations_.of_parameters(method);
    }
    const std::span<dex::Field> fields = arena_.allocate<dex::Field>(cls.fields.size());
    for (size_t i = 0; i < fields.size(); ++i) {
      const classfile::Field& field = cls.fields[i];
      fields[i] = {.id = field.id,
                   .access = field.access & kFieldFlags,
                   .value = field.value == nullptr || is_zero(*field.value)
                                ? nullptr
                                : arena_.make(*field.value),
                   .annotations = annotations_.of(field)};
    }
    // Old compilers left interfaces without the abstract flag, which ART demands.
    const uint32_t implied = cls.is_interface() ? dex::kAccAbstract : 0U;
    return arena_.make<dex::Class>({.type = cls.type,
                                    .superclass = cls.superclass,
                                    .interfaces = symbols_.type_list(cls.interfaces.span()),
                                    .source_file = cls.source_file,
                                    .access = (cls.access & kClassFlags) | implied,
                                    .annotations = annotations_.of(cls),
                                    .fields = fields,
                                    .methods = methods,
                                    .origin = origin});
  }

  uint32_t flags_of(const classfile::Method& method) const {
    uint32_t flags = method.access & kMethodFlags;
    const dex::StringId name = symbols_[method.id].name;
    if (name == symbols_.common().init || name == symbols_.common().clinit)
      flags |= dex::kAccConstructor;
    // The code does its own locking; the runtime locks only for native methods.
    if (method.is(dex::kAccSynchronized) && !method.is(dex::kAccNative)) {
      flags ^= dex::kAccSynchronized | dex::kAccDeclaredSynchronized;
    }
    return flags;
  }

  const Options& options_;
  dex::Symbols& symbols_;
  const desugar::Desugarer& desugarer_;
  Arena& arena_;
  Arena scratch_;
  AnnotationLowering annotations_;
  codegen::MethodCompiler methods_;
};

void fill_class_path(Compilation& compilation) {
  classfile::ClassPath& class_path = compilation.class_path;
  for (const ProgramClass& item : compilation.classes) class_path.add_program_class(*item.cls);
  for (const ClassFile& file : compilation.class_files)
    class_path.add_program_class(file.type, file.bytes, file.origin);
  for (const std::string& path : compilation.options.class_path)
    class_path.add(path, classfile::Source::kClassPath);
  for (const std::string& path : compilation.options.libraries)
    class_path.add(path, classfile::Source::kLibrary);
}

}  // namespace

void compile_classes(Compilation& compilation) {
  const Options& options = compilation.options;
  const std::vector<ClassFile>& files = compilation.class_files;
  compilation.timing.time("Open class path", [&] { fill_class_path(compilation); });
  const desugar::Desugarer desugarer(compilation.symbols, compilation.class_path,
                                     {.min_api = compilation.min_api,
                                      .debug = options.debug,
                                      .intermediate = options.intermediate,
                                      .enabled = options.desugar,
                                      .assertions = options.assertions});

  std::vector<Compiled> results(files.size());
  PerWorker<ClassCompiler> compilers(compilation);
  compilation.for_each("Compile classes", files.size(), [&](size_t i, const auto& worker) {
    results[i] = compilers.get(worker, compilation, desugarer, worker.arena)
                     .compile(files[i], worker.timing);
  });

  std::set<dex::TypeId> reported;
  for (size_t i = 0; i < files.size(); ++i) {
    compilation.classes.insert(compilation.classes.end(), results[i].classes.begin(),
                               results[i].classes.end());
    for (const std::string_view warning : results[i].warnings)
      compilation.diagnostics.warn(Diagnostics::kOther, warning);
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
