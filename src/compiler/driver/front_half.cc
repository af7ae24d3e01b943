#include "compiler/driver/front_half.h"

#include "support/error.h"

namespace dexlab::compiler {

using Role = ProgramClass::Role;

FrontHalf::FrontHalf(const Options& options, int min_api, dex::Symbols& symbols,
                     const classfile::ClassPath& class_path)
    : options_(options),
      symbols_(symbols),
      desugarer_(symbols, class_path,
                 {.min_api = min_api,
                  .debug = options.debug,
                  .intermediate = options.intermediate,
                  .enabled = options.desugar,
                  .assertions = options.assertions}) {}

DesugaredFile FrontHalf::desugar(const ClassFile& file, Arena& arena,
                                 timing::Timing& timing) const {
  classfile::Warnings mended;
  const auto detail = options_.debug ? classfile::Detail::kLocals : classfile::Detail::kCode;
  classfile::Class& cls = *timing.time("Parse", [&] {
    return classfile::read_class(file.bytes, file.origin, detail, symbols_, arena, &mended);
  });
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
  return {classes, result.missing_classes, warnings.span()};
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
