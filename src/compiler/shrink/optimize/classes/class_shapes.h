// Describes the classes that could share one class with others.
#pragma once

#include <map>

#include "compiler/ir/instruction.h"
#include "compiler/shrink/optimize/world.h"

namespace dexlab::shrink {

struct ClassShape {
  dex::TypeId type() const { return facts->own->type(); }

  ClassFacts* facts = nullptr;
  /// Only classes of one family can be merged.
  std::string family;
  /// The instance fields, by slot. Fields of several classes that have one slot can be one.
  std::map<std::string, const classfile::Field*> fields;
  /// The methods that override others, by name and descriptor.
  std::map<std::string, const MethodFacts*> overrides;
  std::vector<const MethodFacts*> constructors;
  const MethodFacts* initialiser = nullptr;

  /// The rest is for a class whose one constructor is simple. Classes for which this is the same
  /// can share that; for any other class it is empty.
  std::string construction;
  /// For each parameter: the slot that it only goes to, or nothing.
  std::vector<std::string> parameter_slots;
  /// Where it calls its superclass, innermost first, if a stack trace could show that.
  std::vector<ir::Position> frames;
};

/// Unless `renames` is set, classes whose names could be seen are left out.
std::vector<ClassShape> find_shapes(World& world, bool renames);

}  // namespace dexlab::shrink
