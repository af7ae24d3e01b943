#include "compiler/shrink/optimize/methods/edits.h"

namespace dexlab::shrink {
namespace {

using dex::Opcode;
using ir::Function;
using ir::Instruction;
using ir::kNone;
using ir::Op;

uint32_t position_of(const Function& function, ValueId id) {
  const ArenaVector<ValueId>& code = function.blocks[function[id].block].code;
  return std::ranges::find(code, id) - code.begin();
}

/// The new block follows the old one in the order.
BlockId split(Function& function, BlockId block, uint32_t position) {
  const BlockId rest = function.split_block(block, position);
  function.order.insert(
      function.arena, std::ranges::find(function.order, block) - function.order.begin() + 1, rest);
  return rest;
}

void share_handlers(Function& function, BlockId from, BlockId to) {
  function.blocks[to].catches = function.blocks[from].catches;
  for (const ir::Catch& handler : function.blocks[from].catches)
    function.add_edge(to, handler.block, from);
}

}  // namespace

Reference reference_of_call(const Instruction& call) {
  using Kind = Reference::Kind;
  const Kind kind = call.is(Opcode::kInvokeStatic)   ? Kind::kStaticCall
                    : call.is(Opcode::kInvokeDirect) ? Kind::kDirectCall
                    : call.is(Opcode::kInvokeSuper)  ? Kind::kSuperCall
                                                     : Kind::kVirtualCall;
  return {kind, call.kind != ir::Kind::kVoid, call.symbol.id};
}

ValueId dereferenced_operand(const Function& function, const Instruction& in) {
  const Opcode opcode = in.opcode;
  if (in_range(opcode, Opcode::kIput, Opcode::kIputShort) ||
      in_range(opcode, Opcode::kAput, Opcode::kAputShort)) {
    return function.resolve(in.operands[1]);
  }
  const bool takes_object = (is_call(in) && !in.is(Opcode::kInvokeStatic)) ||
                            in.is(Opcode::kArrayLength) ||
                            in_range(opcode, Opcode::kIget, Opcode::kIgetShort) ||
                            in_range(opcode, Opcode::kAget, Opcode::kAgetShort);
  return takes_object ? function.resolve(in.operands[0]) : kNone;
}

ValueId root_of(const Function& function, ValueId value) {
  for (value = function.resolve(value); function[value].op == Op::kMove;)
    value = function.resolve(function[value].operands[0]);
  return value;
}

dex::TypeId declared_type(const Function& function, ValueId value) {
  const auto of_definition = [&](const Instruction& in) {
    if (in.op == Op::kConstant) return dex::TypeId::kNone;
    return in.type == dex::TypeId::kNone ? function.symbols.common().object : in.type;
  };
  const Instruction& in = function[function.resolve(value)];
  if (in.is(Opcode::kAgetObject)) {
    const std::string_view array =
        function.symbols[of_definition(function[function.resolve(in.operands[0])])];
    if (array.starts_with('[')) return function.symbols.type(array.substr(1));
  }
  if (in.op != Op::kPhi) return of_definition(in);
  dex::TypeId common{};
  for (const ValueId operand : in.operands) {
    const dex::TypeId type = of_definition(function[function.resolve(operand)]);
    if (type == dex::TypeId::kNone || type == common) continue;
    if (common != dex::TypeId::kNone) return function.symbols.common().object;
    common = type;
  }
  return common;
}

ValueId insert_before(Function& function, ValueId anchor, const Instruction& in) {
  const BlockId block = function[anchor].block;
  const uint32_t position = position_of(function, anchor);
  const ValueId added = function.insert(block, position, in);
  if (in.can_throw() && !function.blocks[block].catches.empty()) {
    share_handlers(function, split(function, block, position + 1), block);
  }
  return added;
}

ValueId first_after_parameters(const Function& function) {
  return *std::ranges::find_if(function.blocks[0].code,
                               [&](ValueId id) { return function[id].op != Op::kParameter; });
}

Instruction constant_of(char type, int64_t bits) {
  return {.op = Op::kConstant, .kind = ir::kind_of(type), .is_float = type == 'F', .literal = bits};
}

ValueId insert_cast(Function& function, ValueId anchor, ValueId value, dex::TypeId type) {
  const ValueId copy = insert_before(function, anchor,
                                     {.op = Op::kMove,
                                      .kind = ir::Kind::kReference,
                                      .operands = function.arena.list({value}),
                                      .type = type});
  insert_before(function, anchor,
                {.opcode = Opcode::kCheckCast,
                 .operands = function.arena.list({copy}),
                 .symbol = {raw(type)}});
  function.contents |= ir::kCasts;
  return copy;
}

Instruction null_check_of(Function& function, ValueId value) {
  const dex::MethodId get_class =
      function.symbols.method("Ljava/lang/Object;", "getClass", "()Ljava/lang/Class;");
  return {.op = Op::kInvoke,
          .opcode = Opcode::kInvokeVirtual,
          .operands = function.arena.list({value}),
          .symbol = {raw(get_class)}};
}

ValueId insert_null_check(Function& function, ValueId anchor, ValueId value) {
  return insert_before(function, anchor, null_check_of(function, value));
}

void remove(Function& function, ValueId id) {
  function.make_constant(id, 0);
  if (function[id].kind == ir::Kind::kVoid) function[id].kind = ir::Kind::kSingle;
}

void replace_uses(Function& function, ValueId id, ValueId by) {
  // The instruction moves to a new id, so that the old one can stand for its replacement.
  const ValueId moved = function.add(Instruction(function[id]));
  ArenaVector<ValueId>& code = function.blocks[function[id].block].code;
  *std::ranges::find(code, id) = moved;
  function[id].opcode = Opcode::kNop;
  function.replace(id, by);
}

void throw_null_at(Function& function, ValueId id) {
  const BlockId block = function[id].block;
  const ValueId null = insert_before(function, id, constant_of('L', 0));
  const uint32_t position = position_of(function, id);
  for (const BlockId next : std::exchange(function.blocks[block].successors, {}))
    function.remove_edge(block, next);
  const ValueId exit = function.add({.op = Op::kExit,
                                     .opcode = Opcode::kThrow,
                                     .origin = function[id].origin,
                                     .block = block,
                                     .operands = function.arena.list({null})});
  function.blocks[block].code[position] = exit;
  function.blocks[block].code.truncate(position + 1);
  function.lost_uses = true;
}

void end_after(Function& function, ValueId call) {
  const BlockId block = function[call].block;
  const BlockId rest = split(function, block, position_of(function, call) + 1);
  for (const ir::Catch& handler : std::exchange(function.blocks[rest].catches, {}))
    function.remove_edge(rest, handler.block);
  // ART wants a handler for all that can throw while a lock is held.
  share_handlers(function, block, rest);
  throw_null_at(function, function.blocks[rest].code[0]);
}

void join_blocks(Function& function) {
  std::vector<bool> is_gone(function.blocks.size());
  const auto can_throw = [&](ValueId id) { return function[id].can_throw(); };
  for (const BlockId id : function.order) {
    ir::Block& block = function.blocks[id];
    // Code generation counts on a handler's entry being a block of its own.
    if (is_gone[id] ||
        (!block.predecessors.empty() && function.is_exception_edge(block.predecessors[0], id)))
      continue;
    for (bool throws = std::ranges::any_of(block.code, can_throw);
         function.terminator(id).op == Op::kGoto && block.catches.empty();) {
      const BlockId next_id = block.successors[0];
      ir::Block& next = function.blocks[next_id];
      if (next_id == id || next.predecessors.size() != 1 || !next.phis.empty() ||
          (throws && !next.catches.empty()))
        break;
      block.code.pop_back();
      for (const ValueId each : next.code)
        function[block.code.push_back(function.arena, each)].block = id;
      throws |= std::ranges::any_of(next.code, can_throw);
      block.successors = next.successors;
      block.catches = next.catches;
      function.for_each_successor(id, [&](BlockId later) {
        std::ranges::replace(function.blocks[later].predecessors, next_id, id);
      });
      is_gone[next_id] = true;
    }
  }
  function.order.erase_if([&](BlockId id) { return is_gone[id]; });
}

}  // namespace dexlab::shrink
