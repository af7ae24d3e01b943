#pragma once

#include "compiler/shrink/optimize/world.h"

namespace dexlab::shrink {

/// Parallel to the world's classes: whether the program could notice if the objects of the class
/// were of another one with the same supertypes. Without `renames`, names are worth keeping.
std::vector<bool> find_distinct_classes(World& world, bool renames);

}  // namespace dexlab::shrink
