// What the command line says about desugaring.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace dexlab::desugared_library {
struct Configuration;
}

namespace dexlab::program {
class Platform;
}

namespace dexlab::desugar {

/// One flag of the --force-*-assertions family.
struct AssertionRule {
  enum class Action : uint8_t { kDisable, kEnable, kPassThrough, kHandler };

  Action action = Action::kDisable;
  /// As typed: empty for every class; "a.b..." for a package and those below it; "..." for the
  /// unnamed package; otherwise a class, "a.b.C", with its inner classes.
  std::string scope;
  /// For kHandler, as typed: "a.b.C.method", which is static and takes a Throwable.
  std::string handler;
};

struct Options {
  int min_api = 1;
  bool debug = true;
  bool intermediate = false;
  /// False for --no-desugaring, which leaves only the rewrites that DEX itself needs.
  bool enabled = true;
  /// The input's calls of library methods get no backports.
  bool platform_build = false;
  /// Helpers are named after their kind, as in "a.B$$ExternalSyntheticLambda0".
  bool verbose_names = false;
  /// In the order of the command line: the last one that matches a class wins.
  std::vector<AssertionRule> assertions;
  /// Borrowed; null without core library desugaring.
  const desugared_library::Configuration* core_library = nullptr;
  /// Borrowed. Null if the API levels are not known.
  const program::Platform* platform = nullptr;
  /// False for an intermediate build without --globals-output.
  bool has_place_for_globals = true;
};

}  // namespace dexlab::desugar
