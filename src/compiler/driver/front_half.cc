#include "compiler/driver/front_half.h"

#include "compiler/desugar/arena_map.h"
#include "support/error.h"

namespace dexlab::compiler {
namespace {

/// Desugaring moves and renames methods, but edits each body in place. So the address of a body
/// tells which method it was.
class BodyOwners {
 public:
  BodyOwners(const classfile::Class& cls, Arena& arena) : arena_(arena) {
    for (const classfile::Method& method : cls.methods) {
      if (method.body != nullptr) owners_.insert(arena, key_of(method), method.id);
    }
  }

  std::span<const MethodSource> sources_of(std::span<const DesugaredClass> classes) const {
    ArenaVector<MethodSource> sources;
    for (const DesugaredClass& item : classes) {
      for (const classfile::Method& method : item.cls->methods) {
        if (method.body != nullptr) sources.push_back(arena_, source_of(method));
      }
    }
    return sources.span();
  }

 private:
  static uint64_t key_of(const classfile::Method& method) {
    return reinterpret_cast<uintptr_t>(method.body);
  }

  MethodSource source_of(const classfile::Method& method) const {
    const dex::MethodId* original = owners_.find(key_of(method));
    MethodSource source{method.id, original == nullptr ? dex::MethodId::kNone : *original};
    for (const classfile::Instruction& instruction : method.body->code) {
      if (instruction.op != classfile::Op::kLine) continue;
      const auto line = static_cast<uint32_t>(instruction.number);
      source.first_line = source.last_line == 0 ? line : std::min(source.first_line, line);
      source.last_line = std::max(source.last_line, line);
    }
    return source;
  }

  Arena& arena_;
  desugar::ArenaMap<dex::MethodId> owners_;
};

}  // namespace

using Role = ProgramClass::Role;

FrontHalf::FrontHalf(const Options& options, int min_api, dex::Symbols& symbols,
                     const classfile::ClassPath& class_path,
                     const desugared_library::Configuration* core_library,
                     const program::Platform* platform)
    : options_(options),
      symbols_(symbols),
      desugarer_(symbols, class_path,
                 {.min_api = min_api,
                  .debug = options.debug,
                  .intermediate = options.intermediate,
                  .enabled = options.desugar,
                  .platform_build = options.platform_build,
                  .verbose_names = options.verbose_synthetic_names,
                  .assertions = options.assertions,
                  .core_library = core_library,
                  .platform = platform,
                  .has_place_for_globals = !options.intermediate || options.globals_output}) {}

DesugaredFile FrontHalf::desugar(const ClassFile& file, Arena& arena,
                                 timing::Timing& timing) const {
  classfile::Warnings mended;
  const auto detail = options_.debug ? classfile::Detail::kLocals : classfile::Detail::kCode;
  // Only the shrinker and later builds look at annotations that are not for the platform.
  const auto build_annotations = options_.shrink || options_.intermediate
                                     ? classfile::BuildAnnotations::kAll
                                     : classfile::BuildAnnotations::kOfPlatform;
  classfile::Class& cls = *timing.time("Parse", [&] {
    return classfile::read_class(file.bytes, file.origin, detail, symbols_, arena, &mended,
                                 build_annotations);
  });
  if (file.archived != nullptr) {
    if (cls.type != file.type || cls.is(classfile::kAccModule)) {
      fail("{}: the file is not named after its class", file.origin);
    }
    file.archived->keep_header(cls, symbols_);
  }
  std::optional<BodyOwners> owners;
  if (options_.shrink || options_.writes_mapping() || !options_.art_profiles.empty())
    owners.emplace(cls, arena);
  const desugar::Result result =
      timing.time("Desugar", [&] { return desugarer_.desugar(cls, arena); });
  if (cls.superclass == dex::TypeId::kNone && cls.type != symbols_.common().object) {
    fail("{}: class {} has no superclass", file.origin, symbols_.describe(cls.type));
  }

  const std::span<DesugaredClass> classes =
      arena.allocate<DesugaredClass>(1 + result.helpers.size());
  classes[0] = {&cls, Role::kOrdinary};
  for (size_t i = 0; i < result.helpers.size(); ++i) {
    classes[i + 1] = {result.helpers[i].cls, role_of(result.helpers[i], file)};
  }
  // A message about a helper names the file that it was made for.
  for (const DesugaredClass& item : classes) item.cls->origin = file.origin;

  ArenaVector<std::string_view> warnings;
  for (const std::string& text : mended) warnings.push_back(arena, arena.copy_text(text));
  for (const std::string_view text : result.warnings) warnings.push_back(arena, text);
  return {classes, result.missing_classes, warnings.span(),
          owners ? owners->sources_of(classes) : std::span<const MethodSource>()};
}

Role FrontHalf::role_of(const desugar::Helper& helper, const ClassFile& file) const {
  if (helper.ownership == desugar::Ownership::kOwned) return Role::kOrdinary;
  if (helper.ownership == desugar::Ownership::kShared) return Role::kShared;
  if (options_.intermediate && !options_.globals_output) {
    fail(
        "{}: the class needs the global class {}, so an intermediate build needs "
        "--globals-output",
        file.origin, symbols_.describe(helper.cls->type));
  }
  return Role::kGlobal;
}

}  // namespace dexlab::compiler
