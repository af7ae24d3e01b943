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
  /// What holds of a value wherever it is used.
  Value value_anywhere(ValueId root) const;
  /// The operand or field that gives an instruction its value, unless unseen code can reach that.
  std::optional<Place> place_of(const ir::Instruction& in) const;
  /// Whether a field that is read here may not have been set yet.
  bool is_being_set(const ir::Instruction& read) const;
  /// As in MethodContext, but false too if earlier code has initialised the class.
  bool needs_initialising(dex::TypeId type) const;

 private:
  using Node = WalkNode;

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
  /// What the dominating code has used that initialises a class.
  ArenaVector<Item> initialising_;
};

}  // namespace dexlab::shrink
