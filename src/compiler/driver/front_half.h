// The front half of compiling a class: from a class file to desugared JVM code.
#pragma once

#include "compiler/desugar/desugarer.h"
#include "compiler/driver/compilation.h"

namespace dexlab::compiler {

struct DesugaredClass {
  classfile::Class* cls;
  ProgramClass::Role role;
};

/// What one class file turns into.
struct DesugaredFile {
  /// The file's own class, and then the helpers that desugaring made for it.
  std::span<const DesugaredClass> classes;
  std::span<const desugar::MissingClass> missing_classes;
  std::span<const std::string_view> warnings;
  /// Of all those classes; empty unless the shrinker, a profile or a mapping needs them.
  std::span<const MethodSource> method_sources;
};

/// May be used from several threads.
class FrontHalf {
 public:
  /// Borrows its arguments. The class path must know the program's classes too.
  FrontHalf(const Options& options, int min_api, dex::Symbols& symbols,
            const classfile::ClassPath& class_path,
            const desugared_library::Configuration* core_library = nullptr,
            const program::Platform* platform = nullptr);

  /// The file must have its bytes. If it was known by a name that is not its class's, that is an
  /// Error. The result lasts as long as `arena` and the file's bytes do. So the caller decides
  /// whether to drop it after the back half, or to keep it for work on the whole program.
  DesugaredFile desugar(const ClassFile& file, Arena& arena, timing::Timing& timing) const;

 private:
  ProgramClass::Role role_of(const desugar::Helper& helper, const ClassFile& file) const;

  const Options& options_;
  dex::Symbols& symbols_;
  const desugar::Desugarer desugarer_;
};

}  // namespace dexlab::compiler
