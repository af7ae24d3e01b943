// Compiles one method after another from JVM code to DEX.
#pragma once

#include <dexlab/timing.h>

#include <memory>

#include "compiler/ir/options.h"
#include "compiler/program/class_path.h"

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

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace dexlab::codegen
