// Visits a method's instructions, each after those that dominate it, and knows on the way what each
// value is and whether earlier code has shown that it is not null.
#pragma once

#include "compiler/shrink/optimize/methods/method_context.h"

namespace dexlab::shrink {

class ValueWalk {
 public:
  explicit ValueWalk(const MethodContext& context)
      : context_(context), function_(context.function) {}

  /// `visit` may change the instruction, put others before it, and end the code there. It gets phis
  /// too.
  void run(FunctionRef<void(ValueId)> visit);

  /// At the instruction that is being visited.
  Value value_of(ValueId value) const;
  bool is_object(ValueId value) const { return value_of(value).is_object(); }
  /// What an instruction gives, from what is known of its operands.
  Value result_of(ValueId id) const;

 private:
  struct Node {
    ArenaVector<ValueId> instructions;
    ArenaVector<BlockId> children;
    /// Not null in this block and those it dominates, by the way on which it is entered.
    ValueId shown = ir::kNone;
  };

  std::span<Node> make_tree();
  void visit_block(const Node& node, FunctionRef<void(ValueId)> visit);
  ValueId checked_by(const ir::Instruction& in) const;
  void show(ValueId value);
  Value parameter_value(const ir::Instruction& parameter) const;
  Value field_value(const ir::Instruction& read) const;
  Value call_value(const ir::Instruction& call) const;
  Value narrowed(Value value, dex::TypeId type) const;

  const MethodContext& context_;
  ir::Function& function_;
  /// By value. Nothing until it has been visited.
  std::span<Value> values_;
  std::span<bool> is_shown_;
  ArenaVector<ValueId> shown_;
};

}  // namespace dexlab::shrink
