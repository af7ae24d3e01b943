// What both kinds of merging ask of a class.
#pragma once

#include "compiler/shrink/optimize/world.h"

namespace dexlab::shrink {

struct Mergeability {
  /// Nothing outside the program's code names it or its members, and its code can move.
  bool can_go = false;
  /// It, a member or its code needs to be in its package.
  bool needs_package = false;
};

/// Parallel to the world's classes.
std::vector<Mergeability> find_mergeability(const World& world, Pass pass);

/// Calls `use` with each class in a method's descriptor; for an array, its element class.
void for_each_class_in(const World& world, dex::ProtoId proto, FunctionRef<void(dex::TypeId)> use);

}  // namespace dexlab::shrink
