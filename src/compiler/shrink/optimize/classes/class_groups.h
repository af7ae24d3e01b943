// Chooses which classes become one.
#pragma once

#include "compiler/shrink/optimize/classes/class_shapes.h"

namespace dexlab::shrink {

/// What a class that does not override a method does when that is called.
enum class Absence : uint8_t {
  kInherits,
  /// It had the method, and tracing has shown that no call reaches it.
  kNeverCalled,
  /// Anything else, which a merged class could not copy.
  kUnknown,
};

Absence absence_of(const World& world, const ClassShape& shape, dex::MethodId method);

/// Each group has at least two classes.
std::vector<std::vector<ClassShape>> find_groups(World& world, bool renames);

}  // namespace dexlab::shrink
