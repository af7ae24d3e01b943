#include "compiler/ir/optimize/passes.h"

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
  for (uint32_t done = 0; done < work.size();) function.for_each_successor(work[done++], reach);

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
        // Such a phi stays: as a copy, it keeps the old value when the named local is assigned.
        if (function.may_change(only) && function[only].variable != function[phi].variable)
          return false;
        function.replace(phi, only);
        return changed = true;
      });
    }
  }
}

/// Aliases, constants, copies and caught exceptions have no effect. Nor has loading a string, but
/// in a try range it stays, because the block's exception edges leave from it.
bool has_effect(const Instruction& instruction, bool in_try_range) {
  constexpr uint32_t kWithout = 1 << dex::raw(Op::kAlias) | 1 << dex::raw(Op::kConstant) |
                                1 << dex::raw(Op::kMove) | 1 << dex::raw(Op::kCaught) |
                                1 << dex::raw(Op::kPlain);
  // Bitwise operators are used because branches here would often be mispredicted.
  const bool by_op = (kWithout >> dex::raw(instruction.op) & 1) == 0;
  const bool is_string = instruction.is(dex::Opcode::kConstString);
  const bool throws = instruction.can_throw() & (in_try_range | !is_string);
  return by_op | throws | ((instruction.variable != 0) & (instruction.op != Op::kAlias));
}

/// Walks backwards, so that a value is nearly always known to be needed when it is reached.
class UseFinder {
 public:
  static constexpr uint32_t kRead = 1;
  static constexpr uint32_t kSkipped = 2;

  explicit UseFinder(Function& function)
      : function_(function),
        values_(function.values),
        states_(function.arena.array<uint32_t>(values_.size())) {}

  /// Returns the states, by value.
  std::span<const uint32_t> run() {
    for (size_t b = function_.order.size(); b-- != 0;) {
      const Block& block = function_.blocks[function_.order[b]];
      const bool in_try_range = !block.catches.empty();
      for (size_t i = block.code.size(); i-- != 0;)
        visit(block.code[i], has_effect(values_[block.code[i]], in_try_range));
      for (const ValueId id : block.phis) visit(id, false);
    }
    while (!revived_.empty()) {
      const ValueId id = revived_.back();
      revived_.pop_back();
      read_operands(id);
    }
    return states_;
  }

  uint32_t skipped() const { return skipped_; }

 private:
  void visit(ValueId id, bool is_needed) {
    if (is_needed | (states_[id] == kRead)) return read_operands(id);
    states_[id] = kSkipped;
    ++skipped_;
  }

  void read_operands(ValueId id) {
    for (ValueId& operand : values_[id].operands) {
      operand = function_.resolve(operand);
      if (std::exchange(states_[operand], kRead) != kSkipped) continue;
      revived_.push_back(function_.arena, operand);
      --skipped_;
    }
  }

  Function& function_;
  const std::span<Instruction> values_;
  const std::span<uint32_t> states_;
  ArenaVector<ValueId> revived_;
  uint32_t skipped_ = 0;
};

void remove_unused_values(Function& function) {
  UseFinder finder(function);
  const std::span<const uint32_t> states = finder.run();
  for (ValueId id = 0; id < states.size(); ++id) {
    Instruction& call = function[id];
    const bool is_unread =
        (call.op == Op::kInvoke) & (states[id] != UseFinder::kRead) & (call.variable == 0);
    call.kind = is_unread ? Kind::kVoid : call.kind;
  }
  if (finder.skipped() == 0) return;
  const auto is_unused = [&](ValueId id) { return states[id] == UseFinder::kSkipped; };
  for (const BlockId block : function.order) {
    function.blocks[block].phis.erase_if(is_unused);
    function.blocks[block].code.erase_if(is_unused);
  }
}

}  // namespace

void tidy_control_flow(Function& function) {
  if (function.lost_edges) remove_unreachable_blocks(function);
  if (function.order.size() > 1) remove_trivial_phis(function);
}

void remove_dead_code(Function& function) {
  if (function.lost_edges) tidy_control_flow(function);
  remove_unused_values(function);
  function.lost_uses = false;
}

}  // namespace dexlab::ir
