// The methods that a merged class needs, to call what each of its classes had.
#pragma once

#include "compiler/shrink/program.h"

namespace dexlab::shrink {

struct SwitchedBody {
  int32_t class_number;
  dex::MethodId method;
};

/// Objects of other classes get the method of `superclass`. If that is kNone, there are none.
classfile::Method make_switch(dex::MethodId id, dex::FieldId class_number,
                              std::span<const SwitchedBody> bodies, dex::TypeId superclass,
                              Program& program);

/// A class initialiser that calls these static methods of its class.
classfile::Method make_initialiser(std::span<const dex::MethodId> parts, Program& program);

}  // namespace dexlab::shrink
