// Calls that some releases of ART run or compile wrongly. Tested by
// programs/code/runtime_bugs.java.
#include "compiler/codegen/lower/lowering.h"
#include "compiler/ir/source_search.h"

namespace dexlab::codegen {
namespace {

using dex::Opcode;

/// Object's public methods, which every interface has too.
bool is_method_of_object(const dex::MethodRef& ref, dex::Symbols& symbols) {
  const std::string_view name = symbols[ref.name];
  const auto has = [&](std::string_view descriptor) {
    return ref.proto == symbols.proto(descriptor);
  };
  if (name == "equals") return has("(Ljava/lang/Object;)Z");
  if (name == "hashCode") return has("()I");
  if (name == "toString") return has("()Ljava/lang/String;");
  if (name == "getClass") return has("()Ljava/lang/Class;");
  if (name == "notify" || name == "notifyAll") return has("()V");
  return name == "wait" && (has("()V") || has("(J)V") || has("(JI)V"));
}

bool is_call_of(const Instruction& instruction, dex::MethodId method) {
  return in_range(instruction.opcode, Opcode::kInvokeVirtual, Opcode::kInvokeInterface) &&
         instruction.symbol.id == raw(method);
}

/// The new-instance that a phi of an uninitialised object merges, or kNone.
ValueId find_new_instance(Function& function, ValueId phi) {
  ValueId found = kNone;
  SourceSearch(function, [&](ValueId id) -> Clue {
    if (function[id].is(Opcode::kNewInstance)) found = id;
    return {.sources = passes_on(function[id]) ? function[id].operands : std::span<ValueId>()};
  }).finds(phi);
  return found;
}

/// Puts the call into a try range of its own, whose handler rethrows.
void add_rethrowing_handler(Function& function, ValueId call) {
  Arena& arena = function.arena;
  const auto split = [&](BlockId block, uint32_t position) {
    const BlockId rest = function.split_block(block, position);
    function.order.insert(
        arena, std::ranges::find(function.order, block) - function.order.begin() + 1, rest);
    return rest;
  };
  const ArenaVector<ValueId> code = function.blocks[function[call].block].code;
  const BlockId covered = split(function[call].block, std::ranges::find(code, call) - code.begin());
  split(covered, 1);

  const BlockId handler = function.order.push_back(arena, function.add_block());
  // The last origin is past the code, where no local is visible.
  const uint32_t origin = function.positions.size();
  function.positions.push_back({kNone, function.method});
  const ValueId caught = function.add(
      {.op = Op::kCaught, .kind = Kind::kReference, .origin = origin, .block = handler});
  const ValueId rethrow = function.add({.op = Op::kExit,
                                        .opcode = Opcode::kThrow,
                                        .origin = origin,
                                        .block = handler,
                                        .operands = arena.list({caught})});
  function.blocks[handler].code = ArenaVector(arena.list({caught, rethrow}));
  function.blocks[handler].predecessors.push_back(arena, covered);
  function.blocks[covered].catches = arena.list<Catch>({{dex::TypeId::kNone, handler}});
}

}  // namespace

dex::MethodId method_of_object(dex::Symbols& symbols, dex::MethodId called) {
  const dex::MethodRef& callee = symbols[called];
  if (!is_method_of_object(callee, symbols)) return {};
  return symbols.method({symbols.common().object, callee.name, callee.proto});
}

/// Before API 34, invoke-interface of such a method can fail to find it.
void call_object_methods_virtually(Function& function) {
  function.for_each_instruction([&](ValueId id) {
    Instruction& call = function[id];
    if (!call.is(Opcode::kInvokeInterface)) return;
    const dex::MethodId inherited =
        method_of_object(function.symbols, dex::MethodId{call.symbol.id});
    if (inherited == dex::MethodId::kNone) return;
    call.opcode = Opcode::kInvokeVirtual;
    call.symbol.id = raw(inherited);
  });
}

/// Before API 29, the JIT loses a new String on its way through phis. Only irreducible loops leave
/// such phis, and they merge one new-instance.
void construct_strings_directly(Function& function) {
  const dex::Symbols::Common& common = function.symbols.common();
  function.for_each_instruction([&](ValueId id) {
    if (!function[id].is(Opcode::kInvokeDirect)) return;
    ValueId& receiver = function[id].operands[0];
    const dex::MethodRef& callee = function.symbols[dex::MethodId{function[id].symbol.id}];
    if (function[receiver].op != Op::kPhi || function[receiver].variable != 0 ||
        callee.name != common.init || callee.holder != common.string) {
      return;
    }
    const ValueId source = find_new_instance(function, receiver);
    if (source == kNone || function[source].variable != 0) return;
    receiver = source;
    function.lost_uses = true;
  });
}

/// Before API 24, dex2oat inlines self-calls without bound, unless the method has a handler.
void guard_self_calls(Function& function) {
  constexpr int kHarmlessSelfCalls = 4;
  int calls = 0;
  ValueId last_call = kNone;
  for (const BlockId block : function.order) {
    if (!function.blocks[block].catches.empty()) return;
    for (const ValueId id : function.blocks[block].code) {
      if (!is_call_of(function[id], function.method)) continue;
      ++calls;
      last_call = id;
    }
  }
  if (calls > kHarmlessSelfCalls) add_rethrowing_handler(function, last_call);
}

/// Before API 23, dex2oat inlines such a constructor wrongly if it only forwards and has no
/// register of its own. Beside all six argument registers, an unused constant must take a seventh.
void give_forwarding_constructor_a_local(Function& function) {
  const dex::MethodRef& self = function.symbols[function.method];
  if (self.name != function.symbols.common().init || function.symbols.shorty(self.proto) != "VDDL")
    return;
  const ArenaVector<ValueId>& entry = function.blocks[0].code;
  const auto* call = std::ranges::find_if(
      entry, [&](ValueId id) { return function[id].is(Opcode::kInvokeDirect); });
  if (call != entry.end())
    function.insert(0, call - entry.begin(), {.op = Op::kConstant, .kind = Kind::kSingle});
}

}  // namespace dexlab::codegen
