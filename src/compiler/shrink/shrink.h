// The shrinker: from class files and rules to the desugared classes that stay, under new names.
#pragma once

#include <dexlab/timing.h>

#include <memory>
#include <string>

#include "compiler/program/class_path.h"
#include "compiler/shrink/host.h"
#include "compiler/shrink/outcome.h"

namespace dexlab {
class Mapping;
}
namespace dexlab::keep_rules {
struct Configuration;
}

namespace dexlab::shrink {

enum class Optimisation : uint8_t {
  kNone,
  /// Only what tracing has shown to be dead is taken out of the code.
  kLocal,
  kFull,
};

struct Job {
  dex::Symbols& symbols;
  /// Finds the program's class files, and the library.
  const classfile::ClassPath& inputs;
  /// The classes of the program, by descriptor.
  std::span<const dex::TypeId> types;
  /// Those of the class path, if a rule may match them.
  std::span<const dex::TypeId> class_path_types;
  const keep_rules::Configuration& rules;
  std::span<const Service> services;
  /// That of -applymapping, or null.
  const Mapping* mapping;
  bool shrinks;
  bool renames;
  Optimisation optimisation;
  std::span<const std::string> disabled_passes;
  int min_api;
  /// Whether to fill MethodOrigin::positions. If not, inlined code has the line of its call.
  bool maps_inlined_code;
  /// Whether to fill Outcome::rules.
  bool reports_on_rules;
  unsigned threads;
  Host& host;
  timing::Timing& timing;
};

struct Finding {
  enum class Kind : uint8_t { kMissingClass, kNotDiscarded, kOpenReflection, kOther };

  Kind kind;
  std::string message;
};

/// The code of the output's methods. May be used from several threads.
class OutputCode {
 public:
  virtual ~OutputCode() = default;

  /// Returns false if the method has only JVM code. Call sites are numbered from `next_call_site`
  /// on, and their values go into `arena`.
  virtual bool load(const classfile::Method& method, MethodOrigin& origin, ir::Function& function,
                    uint64_t& next_call_site, Arena& arena) = 0;
};

struct Shrunk {
  /// Parallel to the outcome's classes.
  std::vector<const classfile::Class*> classes;
  Outcome outcome;
  /// The classes that the output needs and that the program does not define.
  std::vector<dex::TypeId> outside_classes;
  std::vector<Finding> findings;
  /// The texts that the rules ask for.
  std::string seeds;
  std::string usage;
  std::string answers;
  /// The classes last as long as this does.
  std::unique_ptr<OutputCode> code;
};

Shrunk shrink(const Job& job);

}  // namespace dexlab::shrink
