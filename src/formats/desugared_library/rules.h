// The keys that each format allows in a set of flags, and what each adds to a configuration.
#pragma once

#include "formats/desugared_library/names.h"

namespace dexlab::desugared_library {

struct RuleKey {
  std::string_view name;
  /// An object or an array.
  Json::Kind kind;
  /// Takes one of its members or elements. Null if the key matters only to the compiler of the
  /// runtime itself.
  void (*read)(const Json& item, const Names& names, Configuration& into);
};

std::span<const RuleKey> machine_keys();
std::span<const RuleKey> human_keys();
std::span<const RuleKey> legacy_keys();

}  // namespace dexlab::desugared_library
