// The half of building SSA that knows nothing of opcodes: the JVM's frame as values, and the
// blocks, edges and phis that carry it. Source blocks are visited in reverse postorder, so all the
// edges into one are known when it begins, unless it is a loop header.
#pragma once

#include "compiler/ir/build/locals.h"
#include "compiler/ir/build/source_graph.h"

namespace dexlab::ir {

class SsaBuilder {
 public:
  /// Makes the entry block, with the parameters.
  SsaBuilder(Function& function, const SourceGraph& graph);

  void begin_block(uint32_t source_index);
  void set_position(uint32_t position) { origin_ = position + 1; }
  /// Completes the phis and the order of blocks.
  void finish();

  /// Appends an instruction. If it can throw into a handler, the code goes on in a new block.
  ValueId emit(Instruction instruction, std::initializer_list<ValueId> operands = {}) {
    if (operands.size() != 0) instruction.operands = function_.arena.list(operands);
    const ValueId id = append(instruction);
    if (!source_->catches.empty() && instruction.can_throw()) add_handler_edges();
    return id;
  }
  /// As emit(), but outside any try range.
  ValueId append(const Instruction& instruction) {
    last_value_ = function_.add(instruction);
    function_[last_value_].origin = origin_;
    function_[last_value_].block = block_;
    function_.blocks[block_].code.push_back(function_.arena, last_value_);
    return last_value_;
  }
  ValueId constant(Kind kind, int64_t bits) {
    return append({.op = Op::kConstant, .kind = kind, .literal = bits});
  }
  /// The copy of `value` that has passed check-cast.
  ValueId cast(ValueId value, dex::TypeId type);

  /// Ends the block. Targets are source blocks, or kNone for a new block in which code goes on.
  void branch(Instruction terminator, std::initializer_list<ValueId> operands,
              std::span<const uint32_t> targets);
  void jump(uint32_t target) { branch({.op = Op::kGoto}, {}, {&target, 1}); }

  void push(ValueId value) {
    stack_.push_back(function_.arena, value);
    if (function_[value].kind == Kind::kWide) stack_.push_back(function_.arena, kUpperHalf);
  }
  ValueId pop(Kind kind) {
    if (stack_.size() < width(kind)) fail_stack();
    stack_.truncate(stack_.size() - width(kind));
    const ValueId value = *stack_.end();
    if (value >= kUpperHalf || function_[value].kind != kind) fail_stack();
    return value;
  }
  /// The JVM's stack instructions, which count slots.
  void drop(uint32_t slots);
  void duplicate(uint32_t slots, uint32_t beneath);

  ValueId load(uint32_t slot, Kind kind) const;
  void store(uint32_t slot, ValueId value);
  /// Gives the stack its own copies of a named local's value, which is about to be overwritten.
  void release_variable(uint32_t slot, Kind kind);

 private:
  /// The second slot of a long or double on the stack.
  static constexpr ValueId kUpperHalf = kNone - 1;

  /// A slot among the locals, or on the stack.
  struct Place {
    bool is_local;
    uint32_t index;
  };

  struct Edge {
    BlockId from;
    Locals::Snapshot locals;
    const ValueId* stack;

    ValueId operator[](Place place) const {
      return place.is_local ? locals[place.index] : stack[place.index];
    }
  };

  struct PendingPhi {
    ValueId phi;
    Place place;
  };

  /// What has been built for a source block.
  struct Progress {
    /// In order; the first is made with the first edge.
    ArenaVector<BlockId> blocks;
    ArenaVector<Edge> edges;
    ArenaVector<PendingPhi> phis;
    uint32_t stack_size = 0;
  };

  void find_variables();
  void add_parameters();
  uint32_t variable_of(uint32_t slot, Kind kind) const;
  bool may_change(ValueId value) const;
  ValueId copy_on_stack(ValueId value);
  void merge_locals(Progress& progress);
  ValueId merge(Progress& progress, Place place);
  BlockId add_edge(uint32_t target, std::span<const ValueId> stack);
  BlockId add_inner_block();
  void add_handler_edges();
  [[noreturn]] static void fail_stack();

  Function& function_;
  const SourceGraph& graph_;
  std::span<Progress> progress_;
  /// By variable: whether debug information names it.
  std::span<bool> is_named_;

  const SourceBlock* source_;
  uint32_t source_index_ = 0;
  std::span<const Catch> catches_;
  BlockId block_ = 0;
  uint32_t origin_ = 0;
  /// The latest value, if no code follows it yet. It can be computed straight into a named local.
  ValueId last_value_ = kNone;
  Locals locals_;
  ArenaVector<ValueId> stack_;
};

}  // namespace dexlab::ir
