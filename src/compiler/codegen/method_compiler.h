// Compiles one method after another from JVM code to DEX.
#pragma once

#include <dexlab/timing.h>

#include <memory>

#include "compiler/ir/options.h"
#include "compiler/program/class_path.h"
#include "support/function_ref.h"

namespace dexlab::ir {
struct Function;
}
namespace dexlab::program {
class Platform;
}

namespace dexlab::codegen {

/// For one thread.
class MethodCompiler {
 public:
  /// Results go into `arena`. `platform` is null if the API levels are not known.
  MethodCompiler(dex::Symbols& symbols, const classfile::ClassFinder& class_path,
                 const ir::Options& options, Arena& arena,
                 const program::Platform* platform = nullptr);
  ~MethodCompiler();

  /// Call sites are numbered within an input, so that their order does not depend on scheduling.
  void begin_input(uint32_t position);

  /// `cls` must stay as it is while its methods are compiled.
  void begin_class(const classfile::Class& cls);

  /// If `dump` is set, the code's text after each pass is added to it. Throws an Error that names
  /// the class's origin and the method if the code is invalid, or needs a higher API level.
  const dex::Code* compile(const classfile::Method& method, timing::Timing& timing,
                           std::string* dump = nullptr);

  /// The two halves of compile(), for work on the whole program between them. The function that
  /// build() gives lasts until the next call. `load` fills one, or returns false if the method is
  /// to be built from its JVM code after all.
  ir::Function& build(const classfile::Method& method, timing::Timing& timing);
  const dex::Code* finish(const classfile::Method& method, FunctionRef<bool(ir::Function&)> load,
                          timing::Timing& timing, std::string* dump = nullptr);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace dexlab::codegen
