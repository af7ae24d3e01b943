// Recognises the stores with which compilers fill a new array of primitives with constants. This is
// done on the JVM code, as a table of thousands would otherwise take three values for each element.
#pragma once

#include "compiler/ir/instruction.h"
#include "formats/classfile/bytecode.h"

namespace dexlab::ir {

struct ArrayInitializer {
  /// Null if there are no such stores, or if they are shorter than fill-array-data would be.
  const ArrayData* data = nullptr;
  /// How many JVM instructions the data stands for.
  uint32_t instructions = 0;
};

/// `code` follows the newarray of `length` elements, whose descriptor begins with `element`.
ArrayInitializer match_array_initializer(std::span<const classfile::Instruction> code, char element,
                                         int64_t length, Arena& arena);

}  // namespace dexlab::ir
