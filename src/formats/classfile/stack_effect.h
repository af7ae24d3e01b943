// What a JVM instruction does to the operand stack.
#pragma once

#include "formats/classfile/bytecode.h"

namespace dexlab::classfile {

/// In words, of which a long or a double has two. Words that an instruction only copies or
/// reorders count as taken and given back.
struct StackEffect {
  uint32_t taken;
  uint32_t given;
};

StackEffect stack_effect(const Instruction& instruction, const dex::Symbols& symbols);

}  // namespace dexlab::classfile
