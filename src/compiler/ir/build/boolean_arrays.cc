#include "compiler/ir/build/build.h"
#include "compiler/ir/types.h"

namespace dexlab::ir {

void find_boolean_arrays(Function& function) {
  using dex::Opcode;
  Types types(function);
  // ART's verifier checks the code after an access of null too. A boolean is also a byte, so
  // whichever the array was meant to be, it is safe to read a boolean and to write a byte.
  function.for_each_instruction([&](ValueId id) {
    Instruction& access = function[id];
    if (access.is(Opcode::kAgetByte)) {
      const Type array = types.of(access.operands[0]);
      if (array.is_null() || function.symbols[array.declared] == "[Z")
        access.opcode = Opcode::kAgetBoolean;
    } else if (access.is(Opcode::kAputByte)) {
      if (function.symbols[types.of(access.operands[1]).declared] == "[Z")
        access.opcode = Opcode::kAputBoolean;
    }
  });
}

}  // namespace dexlab::ir
