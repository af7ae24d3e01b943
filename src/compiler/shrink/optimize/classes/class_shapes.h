// Finds the classes that are alike enough to become one.
#pragma once

#include "compiler/shrink/optimize/world.h"

namespace dexlab::shrink {

struct ClassShape {
  ClassFacts* facts = nullptr;
  /// Null for a class that has only static members.
  const MethodFacts* constructor = nullptr;
  /// The instance fields. Those at the same position in the classes of a group can be one.
  std::vector<const classfile::Field*> fields;
  /// For each parameter of the constructor: the position of the field that it only goes to, or -1.
  std::vector<int> parameter_fields;
  /// The methods that override others, by name and descriptor.
  std::vector<const classfile::Method*> overrides;
};

/// Each group has at least two classes.
std::vector<std::vector<ClassShape>> find_groups(World& world, bool renames);

}  // namespace dexlab::shrink
