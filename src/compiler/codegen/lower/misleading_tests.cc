// After a branch on instance-of, ART's verifier gives the tested register the tested type. In two
// cases that loses what it knew. Tested by programs/code/instance_tests.java.
#include "compiler/codegen/lower/lowering.h"
#include "compiler/ir/source_search.h"

namespace dexlab::codegen {

using dex::Opcode;

void mark_misleading_tests(Function& function) {
  // If the first way that the verifier follows brings null, it takes the register to be of the
  // tested class, however unrelated that is to the register's own. Android 7 to 14 do so.
  SourceSearch null_constant(function, [&](ValueId id) -> Clue {
    const Instruction& value = function[id];
    if (passes_on(value)) return {.sources = value.operands};
    if (value.is(Opcode::kAgetObject)) return {.sources = value.operands.first(1)};
    return {.is_match = value.op == Op::kConstant};
  });
  // After tests for two kinds of array it joins them to Object[], and forgets the interface that
  // the elements were known to have.
  const auto may_forget_elements = [&](const Instruction& test) {
    const std::string_view tested = function.symbols[dex::TypeId{test.symbol.id}];
    return tested.starts_with('[') && tested.ends_with(';') &&
           function[test.operands[0]].type != function.symbols.common().object;
  };
  for (const BlockId block : function.order) {
    for (const ValueId id : function.blocks[block].code) {
      Instruction& test = function[id];
      if (test.is(Opcode::kInstanceOf))
        test.hides_outcome = may_forget_elements(test) || null_constant.finds(test.operands[0]);
    }
  }
}

}  // namespace dexlab::codegen
