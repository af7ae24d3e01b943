// Finds where a method joins values into a string.
#pragma once

#include "compiler/shrink/optimize/methods/edits.h"
#include "compiler/shrink/optimize/world.h"

namespace dexlab::shrink {

/// In code units.
constexpr int kCallSize = 3;

/// The use of one StringBuilder, from its creation to its text.
struct Joining {
  /// The instructions that an outline does in their place. The last gives the text.
  std::vector<ValueId> steps;
  std::vector<ValueId> parts;
  std::vector<dex::TypeId> types;
  /// The append of an object, whose own code runs there; or kNone.
  ValueId caller = ir::kNone;
  /// The constructor's call, if the text is only the message of an exception that is thrown.
  ValueId exception = ir::kNone;
  /// In code units.
  int gain = 0;
};

/// For code that has just been loaded.
std::vector<Joining> find_joinings(const World& world, ir::Function& function);

}  // namespace dexlab::shrink
