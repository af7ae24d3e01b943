#include "compiler/ir/types.h"

#include "compiler/ir/uses.h"

namespace dexlab::ir {
namespace {

using dex::Opcode;

/// Whether its type follows from those of its operands.
bool is_derived(const Instruction& value) {
  return value.kind == Kind::kReference && (passes_on(value) || value.is(Opcode::kAgetObject));
}

/// How many of an array's dimensions hold references.
size_t reference_depth(std::string_view descriptor) {
  const size_t dimensions = descriptor.find_first_not_of('[');
  return descriptor.back() == ';' || dimensions == 0 ? dimensions : dimensions - 1;
}

}  // namespace

Type Types::of(ValueId reference) {
  reference = function_.resolve(reference);
  if (!is_derived(function_[reference])) return of_definition(reference);
  if (solved_.empty()) solve();
  return solved_[reference];
}

Type Types::of_definition(ValueId id) const {
  const Instruction& value = function_[id];
  if (value.op == Op::kConstant) return {.may_be_null = true};
  const bool is_receiver =
      value.op == Op::kParameter && value.literal == 0 && function_.has_receiver;
  const bool is_object = is_receiver || value.op == Op::kCaught || value.is(Opcode::kNewInstance) ||
                         value.is(Opcode::kNewArray) || value.is(Opcode::kFilledNewArray) ||
                         value.is(Opcode::kConstString) || value.is(Opcode::kConstClass);
  if (value.type != dex::TypeId::kNone) return {!is_object, value.type};
  if (value.op == Op::kCaught) return {false, function_.symbols.common().throwable};
  return {!is_object, function_.symbols.common().object, true};
}

Type Types::element_of(const Type& array) const {
  // Reading from null throws, but ART's verifier goes on with another null.
  if (array.is_null()) return array;
  const std::string_view descriptor = function_.symbols[array.declared];
  if (reference_depth(descriptor) == 0) return {true, function_.symbols.common().object, true};
  return {true, function_.symbols.type(descriptor.substr(1)), array.is_vague};
}

Type Types::join(const Type& a, const Type& b) const {
  Type result{a.may_be_null || b.may_be_null, a.is_null() ? b.declared : a.declared,
              a.is_vague || b.is_vague};
  if (b.is_null() || result.declared == b.declared) return result;
  dex::Symbols& symbols = function_.symbols;
  const size_t depth =
      std::min(reference_depth(symbols[a.declared]), reference_depth(symbols[b.declared]));
  result.declared = depth == 0 ? symbols.common().object
                               : symbols.type(std::string(depth, '[') + "Ljava/lang/Object;");
  result.is_vague = true;
  return result;
}

Type Types::evaluate(ValueId id) const {
  const auto known = [&](ValueId operand) {
    operand = function_.resolve(operand);
    return is_derived(function_[operand]) ? solved_[operand] : of_definition(operand);
  };
  const Instruction& value = function_[id];
  if (value.is(Opcode::kAgetObject)) return join(solved_[id], element_of(known(value.operands[0])));
  Type type = solved_[id];
  for (const ValueId operand : value.operands) type = join(type, known(operand));
  return type;
}

void Types::solve() {
  Arena& arena = function_.arena;
  solved_ = arena.array<Type>(function_.values.size());
  const std::span<bool> is_waiting = arena.array<bool>(function_.values.size());
  ArenaVector<ValueId> queue;
  const auto enqueue = [&](ValueId id) {
    if (is_derived(function_[id]) && !std::exchange(is_waiting[id], true))
      queue.push_back(arena, id);
  };
  function_.for_each_instruction(enqueue);
  const Uses uses(function_);
  for (uint32_t done = 0; done < queue.size();) {
    const ValueId id = queue[done++];
    is_waiting[id] = false;
    const Type type = evaluate(id);
    if (std::exchange(solved_[id], type) != type) std::ranges::for_each(uses[id], enqueue);
  }
}

}  // namespace dexlab::ir
