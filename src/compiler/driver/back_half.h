// The back half of compiling a class: from desugared JVM code to a class of the DEX model.
#pragma once

#include "compiler/codegen/method_compiler.h"
#include "compiler/driver/options.h"
#include "compiler/driver/system_annotations.h"

namespace dexlab::compiler {

/// For one thread.
class BackHalf {
 public:
  /// Borrows its arguments. Results go into `arena`, and point to nothing in the front half's.
  BackHalf(const Options& options, int min_api, dex::Symbols& symbols,
           const classfile::ClassFinder& class_path, Arena& arena,
           const program::Platform* platform = nullptr);

  /// Call this before the classes of each input. Call sites are numbered within their input, so
  /// that their order does not depend on which thread compiles it.
  void begin_input(uint32_t position) { methods_.begin_input(position); }

  /// Only reads `cls`, which can therefore be compiled again. If `dump` is set, it gets the text of
  /// the methods that Options::dump_ir selects, as far as their compilation went.
  const dex::Class* compile(const classfile::Class& cls, timing::Timing& timing,
                            std::string* dump = nullptr) {
    return compile(
        cls, [](size_t, ir::Function&) { return false; }, timing, dump);
  }

  /// Gives the IR of the method at a position, or returns false if it has only JVM code.
  using CodeLoader = FunctionRef<bool(size_t, ir::Function&)>;
  const dex::Class* compile(const classfile::Class& cls, CodeLoader load, timing::Timing& timing,
                            std::string* dump);

 private:
  const dex::Code* compile_code(const classfile::Method& method,
                                FunctionRef<bool(ir::Function&)> load, timing::Timing& timing,
                                std::string* dump);
  std::span<dex::Field> convert_fields(const classfile::Class& cls);
  uint32_t flags_of(const classfile::Method& method) const;

  const Options& options_;
  dex::Symbols& symbols_;
  Arena& arena_;
  AnnotationLowering annotations_;
  codegen::MethodCompiler methods_;
};

}  // namespace dexlab::compiler
