#include "ir/passes.h"

namespace dexlab::ir {
namespace {

void remove_unreachable_blocks(Function& function) {
  const std::span<bool> reached = function.arena.array<bool>(function.blocks.size());
  ArenaVector<BlockId> work;
  work.reserve(function.arena, function.blocks.size());
  const auto reach = [&](BlockId block) {
    if (!std::exchange(reached[block], true)) work.push_back(function.arena, block);
  };
  reach(0);
  for (uint32_t i = 0; i < work.size(); ++i) function.for_each_successor(work[i], reach);

  function.order.erase_if([&](BlockId block) {
    if (reached[block]) return false;
    function.for_each_successor(block, [&](BlockId successor) {
      if (reached[successor]) function.remove_edge(block, successor);
    });
    return true;
  });
  function.lost_edges = false;
}

/// The one value that a phi merges, apart from itself; or kNone.
ValueId only_operand(const Function& function, ValueId phi) {
  ValueId only = kNone;
  for (ValueId& operand : function[phi].operands) {
    operand = function.resolve(operand);
    if (operand == phi || operand == only) continue;
    if (only != kNone) return kNone;
    only = operand;
  }
  return only;
}

void remove_trivial_phis(Function& function) {
  for (bool changed = true; changed;) {
    changed = false;
    for (const BlockId block : function.order) {
      function.blocks[block].phis.erase_if([&](ValueId phi) {
        if (function[phi].op == Op::kAlias) return true;
        const ValueId only = only_operand(function, phi);
        if (only == kNone) return false;
        function.replace(phi, only);
        return changed = true;
      });
    }
  }
}

bool has_effect(const Function& function, const Instruction& instruction) {
  if (instruction.variable != 0 && instruction.op != Op::kPhi) return instruction.op != Op::kAlias;
  switch (instruction.op) {
    case Op::kAlias:
    case Op::kPhi:
    case Op::kConstant:
    case Op::kMove:
    case Op::kCaught: return false;
    case Op::kPlain:
      if (instruction.is(dex::Opcode::kConstString))
        return !function.blocks[instruction.block].catches.empty();
      return instruction.can_throw();
    default: return true;
  }
}

void remove_unused_values(Function& function) {
  enum Use : uint8_t { kUnneeded, kNeeded, kRead };
  const std::span<Use> uses = function.arena.array<Use>(function.values.size());
  const std::span<ValueId> work = function.arena.allocate<ValueId>(function.values.size());
  size_t pending = 0;
  for (const BlockId block : function.order) {
    for (const ValueId id : function.blocks[block].code) {
      if (!has_effect(function, function[id])) continue;
      uses[id] = kNeeded;
      work[pending++] = id;
    }
  }
  while (pending != 0) {
    for (ValueId& operand : function[work[--pending]].operands) {
      operand = function.resolve(operand);
      if (std::exchange(uses[operand], kRead) == kUnneeded) work[pending++] = operand;
    }
  }

  for (const BlockId block : function.order) {
    function.blocks[block].phis.erase_if([&](ValueId id) { return uses[id] == kUnneeded; });
    function.blocks[block].code.erase_if([&](ValueId id) {
      Instruction& instruction = function[id];
      if (instruction.op == Op::kInvoke && uses[id] != kRead && instruction.variable == 0)
        instruction.kind = Kind::kVoid;
      return uses[id] == kUnneeded;
    });
  }
}

}  // namespace

void remove_dead_code(Function& function) {
  if (function.lost_edges) remove_unreachable_blocks(function);
  if (function.order.size() > 1) remove_trivial_phis(function);
  remove_unused_values(function);
}

}  // namespace dexlab::ir
