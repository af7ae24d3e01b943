// Which classes an incremental build must compile again when another one changes.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace dexlab::compiler {

struct DesugarGraph {
  enum class Place : uint8_t {
    /// A class file of this compilation. Only these have dependencies.
    kCompiled,
    /// On the class path, or a DEX input.
    kClassPath,
    kLibrary,
    /// Adding the class would change those that depend on it.
    kMissing,
  };

  struct Node {
    /// As in "a.b.C$D".
    std::string name;
    Place place;
    /// As in messages: the name of an Input, a path, or "app.jar!a/B.class". Empty if missing.
    std::string origin;
    /// Positions in `nodes`, ascending. Indirect dependencies are listed too.
    std::vector<uint32_t> dependencies;
  };

  /// By name. The library's own java.* classes are left out, as no app can replace them.
  std::vector<Node> nodes;
};

}  // namespace dexlab::compiler
