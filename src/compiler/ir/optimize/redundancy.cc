// Reuses an earlier result in place of computing or loading it again. Each block inherits a list of
// what is available, which shares its tail with the lists of the blocks before it.
#include "compiler/ir/optimize/passes.h"

namespace dexlab::ir {
namespace {

using dex::Opcode;

/// A result that lies further back would hold a register for too long. This also keeps time linear.
constexpr int kReach = 16;

struct Available {
  ValueId id;
  uint32_t length;
  const Available* older;
};

const Available* common_tail(const Available* a, const Available* b) {
  for (int steps = 0; a != b; ++steps) {
    if (a == nullptr || b == nullptr || steps == 4 * kReach) return nullptr;
    if (a->length < b->length) std::swap(a, b);
    a = a->older;
  }
  return a;
}

struct State {
  /// Results that nothing can change.
  const Available* computed = nullptr;
  /// Loads and stores since the last instruction that could write, or order, any memory.
  const Available* memory = nullptr;
  /// The newest store among those. Where paths meet, one that only some have made hides the rest.
  ValueId last_store = kNone;
  bool is_known = false;

  void merge(const State& other) {
    computed = common_tail(computed, other.computed);
    memory = last_store == other.last_store ? common_tail(memory, other.memory) : nullptr;
  }
};

bool is_field_load(Opcode opcode) {
  return in_range(opcode, Opcode::kIget, Opcode::kIgetShort) ||
         in_range(opcode, Opcode::kSget, Opcode::kSgetShort);
}

bool is_field_store(Opcode opcode) {
  return in_range(opcode, Opcode::kIput, Opcode::kIputShort) ||
         in_range(opcode, Opcode::kSput, Opcode::kSputShort);
}

class RedundancyRemover {
 public:
  explicit RedundancyRemover(Function& function)
      : function_(function), exits_(function.arena.array<State>(function.blocks.size())) {}

  void run() {
    for (const BlockId block : function_.order) {
      state_ = state_on_entry(block);
      for (const ValueId id : function_.blocks[block].code) visit(id);
      exits_[block] = state_;
    }
  }

 private:
  State state_on_entry(BlockId block) const {
    State state;
    for (const BlockId from : function_.blocks[block].predecessors) {
      const State& exit = exits_[from];
      // A loop may change anything, and a handler does not get the result of what threw.
      if (!exit.is_known || function_.is_exception_edge(from, block)) return {.is_known = true};
      if (!state.is_known) state = exit;
      state.merge(exit);
    }
    state.is_known = true;
    return state;
  }

  void visit(ValueId id) {
    const Instruction& instruction = function_[id];
    state_.memory = instruction.op == Op::kInvoke ? nullptr : state_.memory;
    if (instruction.op != Op::kPlain) return;
    for (ValueId& operand : instruction.operands) operand = function_.resolve(operand);
    const Opcode opcode = instruction.opcode;
    if (in_range(opcode, Opcode::kIget, Opcode::kSputShort)) {
      visit_field_access(id);
    } else if (opcode == Opcode::kCheckCast) {
      visit_cast(id);
    } else if (in_range(opcode, Opcode::kAget, Opcode::kAgetShort)) {
      reuse_or_remember(id, state_.memory);
    } else if (opcode == Opcode::kConstString || opcode == Opcode::kConstClass ||
               opcode == Opcode::kArrayLength ||
               in_range(opcode, Opcode::kNegInt, Opcode::kRemDouble)) {
      reuse_or_remember(id, state_.computed);
    } else if (opcode != Opcode::kInstanceOf && opcode != Opcode::kNewArray &&
               instruction.can_throw()) {
      // Array stores and monitors; new-instance too, which may initialise a class.
      state_.memory = nullptr;
    }
  }

  void remember(ValueId id, const Available*& list) const {
    list = function_.arena.make<Available>({id, list == nullptr ? 1 : list->length + 1, list});
  }

  /// The newest entry that passes the test, or kNone.
  template <typename Test>
  ValueId find(const Available* list, Test test) const {
    for (int steps = 0; list != nullptr && steps < kReach; ++steps, list = list->older) {
      if (test(function_[list->id])) return list->id;
    }
    return kNone;
  }

  void reuse_or_remember(ValueId id, const Available*& list) {
    const Instruction& wanted = function_[id];
    const auto are_same = [&](ValueId a, ValueId b) {
      return a == b || (function_[a].op == Op::kConstant && function_[b].op == Op::kConstant &&
                        function_[a].literal == function_[b].literal);
    };
    const ValueId found = find(list, [&](const Instruction& other) {
      return other.opcode == wanted.opcode && other.literal == wanted.literal &&
             std::ranges::equal(other.operands, wanted.operands, are_same);
    });
    if (found == kNone) return remember(id, list);
    function_.replace(id, found);
  }

  void visit_cast(ValueId id) {
    const ValueId copy = function_[id].operands[0];
    const Instruction& wanted = function_[copy];
    wanted.operands[0] = function_.resolve(wanted.operands[0]);
    const ValueId found = find(state_.computed, [&](const Instruction& other) {
      return other.op == Op::kMove && other.type == wanted.type &&
             other.operands[0] == wanted.operands[0];
    });
    if (found == kNone) return remember(copy, state_.computed);
    function_.replace(id, found);
    function_.replace(copy, found);
  }

  void visit_field_access(ValueId id) {
    const Instruction& access = function_[id];
    // Of another class's field, it is not known here whether it is volatile.
    if (!function_.own_members.has_plain(dex::FieldId{access.symbol.id})) {
      state_.memory = nullptr;
      return;
    }
    if (is_field_store(access.opcode)) state_.last_store = id;
    const ValueId earlier = state_.last_store == id ? kNone : known_value(access);
    if (earlier == kNone) return remember(id, state_.memory);
    function_.replace(id, earlier);
  }

  ValueId known_value(const Instruction& load) const {
    const auto has_same_object = [&](const Instruction& other) {
      return load.operands.empty() || other.operands.back() == load.operands[0];
    };
    // A store through any other reference may have hit the same object.
    const ValueId found = find(state_.memory, [&](const Instruction& other) {
      return other.symbol.id == load.symbol.id &&
             (other.opcode == load.opcode ? has_same_object(other) : is_field_store(other.opcode));
    });
    if (found == kNone || is_field_load(function_[found].opcode)) return found;
    // Storing a boolean, byte, char or short narrows it.
    const Instruction& store = function_[found];
    const int variant = (load.opcode - Opcode::kIget) % (Opcode::kIput - Opcode::kIget);
    const bool is_whole = variant < Opcode::kIgetBoolean - Opcode::kIget;
    if (!is_whole || store.opcode - load.opcode != Opcode::kIput - Opcode::kIget ||
        !has_same_object(store)) {
      return kNone;
    }
    // Two kinds of array join to Object[] (ir/types.h), so the field's own type must not be lost.
    const ValueId stored = store.operands[0];
    const bool is_array = load.kind == Kind::kReference && function_.symbols[load.type][0] == '[';
    return is_array && function_[stored].type != load.type ? kNone : stored;
  }

  Function& function_;
  /// By block.
  std::span<State> exits_;
  State state_;
};

}  // namespace

void remove_redundancy(Function& function) { RedundancyRemover(function).run(); }

}  // namespace dexlab::ir
