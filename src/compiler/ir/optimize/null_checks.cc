// `if (x == null) throw new NullPointerException()` becomes `Objects.requireNonNull(x)`. ART would
// otherwise inline the making of the exception wherever a method like Guava's checkNotNull is
// called. x.getClass() would be cheaper still, but would give the exception a message.
#include "compiler/ir/optimize/passes.h"

namespace dexlab::ir {
namespace {

using dex::Opcode;

constexpr int kRequireNonNullApi = 19;
constexpr std::string_view kException = "Ljava/lang/NullPointerException;";

/// For a block that only throws a new NullPointerException without a message, which the method does
/// not catch: the call of its constructor. Otherwise kNone.
ValueId bare_throw(const Function& function, const Block& block) {
  if (block.code.size() != 3 || block.predecessors.size() != 1 || !block.catches.empty())
    return kNone;
  const Instruction& made = function[block.code[0]];
  const Instruction& construct = function[block.code[1]];
  const Instruction& exit = function[block.code[2]];
  const auto takes_it_alone = [&](const Instruction& user) {
    return user.operands.size() == 1 && function.resolve(user.operands[0]) == block.code[0];
  };
  return made.is(Opcode::kNewInstance) && exit.is(Opcode::kThrow) && takes_it_alone(exit) &&
                 construct.is(Opcode::kInvokeDirect) && takes_it_alone(construct) &&
                 function.symbols[made.type] == kException
             ? block.code[1]
             : kNone;
}

/// An object can be tested before its constructor has run, but not passed to a method.
bool is_constructed_reference(const Function& function, const Instruction& value) {
  const bool is_receiver =
      value.op == Op::kParameter && value.literal == 0 && function.has_receiver;
  return value.kind == Kind::kReference && !is_receiver && !passes_on(value) &&
         !value.is(Opcode::kNewInstance);
}

}  // namespace

void shorten_null_checks(Function& function) {
  if (function.options.min_api < kRequireNonNullApi) return;
  // The library's own method must not come to call itself.
  if (function.holder() == function.library.objects) return;
  for (const BlockId id : function.order) {
    const Instruction& test = function.terminator(id);
    if (!in_range(test.opcode, Opcode::kIfEqz, Opcode::kIfNez)) continue;
    const size_t null_way = test.is(Opcode::kIfEqz) ? 0 : 1;
    const Block& block = function.blocks[id];
    const ValueId construct = bare_throw(function, function.blocks[block.successors[null_way]]);
    const ValueId tested = function.resolve(test.operands[0]);
    if (construct == kNone || !is_constructed_reference(function, function[tested])) continue;

    const dex::MethodId check = function.symbols.method("Ljava/util/Objects;", "requireNonNull",
                                                        "(Ljava/lang/Object;)Ljava/lang/Object;");
    const ValueId call = function.insert(id, block.code.size() - 1,
                                         {.op = Op::kInvoke,
                                          .opcode = Opcode::kInvokeStatic,
                                          .operands = function.arena.list({tested}),
                                          .symbol = {raw(check)}});
    function[call].origin = function[construct].origin;
    function.make_goto(id, 1 - null_way);
  }
}

}  // namespace dexlab::ir
