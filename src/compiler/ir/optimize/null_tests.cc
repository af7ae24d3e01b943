#include "compiler/ir/optimize/passes.h"
#include "compiler/ir/types.h"

namespace dexlab::ir {

void fold_null_tests(Function& function) {
  Types types(function);
  function.for_each_instruction([&](ValueId id) {
    if (function[id].is(dex::Opcode::kInstanceOf) && types.of(function[id].operands[0]).is_null())
      function.make_constant(id, 0);
  });
}

}  // namespace dexlab::ir
