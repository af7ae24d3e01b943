// Removes the instructions that could throw or have effects as far as their opcodes tell, but do
// neither, and whose results nothing needs. An object that is only filled goes with its stores.
#include "compiler/shrink/optimize/methods/value_walk.h"

namespace dexlab::shrink {
namespace {

using dex::Opcode;
using dex::TypeId;
using ir::Instruction;
using ir::kNone;
using ir::Op;

struct Verdict {
  Effect effect = Effect::kAny;
  /// The new object that it changes, if that is all it does.
  ValueId changed = kNone;
};

class Remover {
 public:
  explicit Remover(MethodContext& context)
      : context_(context),
        world_(context.world),
        function_(context.function),
        walk_(context),
        verdicts_(function_.arena.array<Verdict>(function_.values.size())),
        is_needed_(function_.arena.array<bool>(function_.values.size())) {}

  Effect run() {
    walk_.run([&](ValueId id) { verdicts_[id] = judge(function_[id]); });
    mark_needed();
    Effect effect = Effect::kNone;
    function_.for_each_instruction([&](ValueId id) {
      if (is_needed_[id]) {
        effect = std::max(effect, verdicts_[id].effect);
      } else if (function_[id].can_throw()) {
        remove(function_, id);
      }
    });
    return effect;
  }

 private:
  bool is_own_new_object(ValueId value) const {
    const Instruction& in = function_[value];
    return in.is(Opcode::kNewInstance) || in.is(Opcode::kNewArray) ||
           (in.op == Op::kParameter && in.literal == 0 &&
            context_.is_named(context_.symbols.common().init));
  }

  Verdict change_of(ValueId object, Effect effect) const {
    object = root_of(function_, object);
    return is_own_new_object(object) ? Verdict{effect, object} : Verdict();
  }

  /// Whether naming the class cannot fail.
  bool is_sure(TypeId type) const {
    const TypeId cls = world_.trace.class_of(type);
    if (cls == TypeId::kNone) return true;
    const ClassFacts* own = world_[cls];
    const std::string_view name = context_.symbols[cls];
    const bool is_there =
        own != nullptr ? own->is_portable
                       : (name.starts_with("Ljava/lang/") || name.starts_with("Ljava/util/")) &&
                             !world_.program.host().is_newer(Item::of(cls));
    return is_there && world_.program.resolver().can_access(context_.holder(), cls);
  }

  bool can_make(TypeId type) const {
    const ClassFacts* cls = world_[type];
    if (!is_sure(type)) return false;
    if (cls == nullptr) return true;
    const auto has_finalizer = [&](TypeId each) {
      return world_[context_.symbols.method(context_.symbols[each], "finalize", "()V")] != nullptr;
    };
    return !cls->own->cls->is(dex::kAccAbstract | dex::kAccInterface) &&
           !context_.needs_initialising(type) &&
           !(world_.has_finalizers && std::ranges::any_of(cls->own->supertypes, has_finalizer));
  }

  Verdict judge(const Instruction& in) const {
    if (in.op == Op::kExit) return {in.is(Opcode::kThrow) ? Effect::kAny : Effect::kNone};
    if (!in.can_throw() || in.is(Opcode::kConstString)) return {Effect::kNone};
    if (is_call(in)) return judge_call(in);
    if (is_field_access(in)) return judge_access(in);
    if (!context_.allows(Pass::kUnusedValues)) return {};
    const auto if_sure = [](bool is_sure) { return is_sure ? Verdict{Effect::kNone} : Verdict(); };
    switch (in.opcode) {
      case Opcode::kConstClass:
      case Opcode::kInstanceOf:
      case Opcode::kFilledNewArray: return if_sure(is_sure(type_of(in)));
      case Opcode::kNewInstance: return if_sure(can_make(type_of(in)));
      case Opcode::kNewArray:
        return if_sure(is_small(function_.constant(in.operands[0])) && is_sure(type_of(in)));
      case Opcode::kArrayLength: return if_sure(walk_.is_object(in.operands[0]));
      case Opcode::kFillArrayData: return change_of(in.operands[0], Effect::kNone);
      case Opcode::kCheckCast: {
        const Value value = walk_.value_of(root_of(function_, in.operands[0]));
        const bool passes = value.is_zero() || world_.is_subtype(value.exact_class(), type_of(in));
        return passes && is_sure(type_of(in)) && type_of(in) != context_.symbols.common().object
                   ? Verdict{Effect::kNone, function_.resolve(in.operands[0])}
                   : Verdict();
      }
      default:
        return in_range(in.opcode, Opcode::kAput, Opcode::kAputShort) ? judge_element_store(in)
                                                                      : Verdict();
    }
  }

  static bool is_small(std::optional<int64_t> length) { return length >= 0 && length < 0x10000; }

  Verdict judge_element_store(const Instruction& store) const {
    const Instruction& array = function_[root_of(function_, store.operands[1])];
    const std::optional<int64_t> index = function_.constant(store.operands[2]);
    if (!array.is(Opcode::kNewArray) || index < 0 ||
        !(index < function_.constant(array.operands[0])))
      return {};
    if (store.is(Opcode::kAputObject)) {
      const TypeId stored = declared_type(function_, store.operands[0]);
      const TypeId element = context_.symbols.type(context_.symbols[type_of(array)].substr(1));
      if (stored != TypeId::kNone && !world_.is_subtype(stored, element)) return {};
    }
    return change_of(store.operands[1], Effect::kNone);
  }

  Verdict judge_access(const Instruction& access) const {
    const FieldFacts* facts = context_.field_facts(access);
    if (facts == nullptr || facts->field->is(dex::kAccVolatile) ||
        !context_.allows(Pass::kConstants))
      return {};
    const TypeId holder = context_.symbols[facts->field->id].holder;
    if (is_static_access(access)) {
      return is_field_write(access) || walk_.needs_initialising(holder) ? Verdict()
                                                                        : Verdict{Effect::kReads};
    }
    if (is_field_write(access))
      return context_.allows(Pass::kUnusedValues) ? change_of(access.operands[1], Effect::kNone)
                                                  : Verdict();
    return walk_.is_object(access.operands[0]) ? Verdict{Effect::kReads} : Verdict();
  }

  Verdict judge_call(const Instruction& call) const {
    const unsigned traits = context_.known.traits_of(method_of(call));
    if ((traits & kAssumedPure) != 0 && context_.allows(Pass::kAssumptions))
      return {Effect::kReads};
    const bool is_static = call.is(Opcode::kInvokeStatic);
    if (!context_.allows(Pass::kUnusedValues) || (!is_static && !walk_.is_object(call.operands[0])))
      return {};
    if ((traits & kPure) != 0) return {Effect::kNone};
    if ((traits & kChangesReceiver) != 0) {
      // A builder's constructor throws if its text is null.
      const bool takes_text = context_.is_constructor_call(call) && call.operands.size() == 2;
      return takes_text && !walk_.is_object(call.operands[1])
                 ? Verdict()
                 : change_of(call.operands[0], Effect::kNone);
    }
    const Summary* summary = context_.summary_of(call);
    if (summary == nullptr || summary->effect == Effect::kAny) return {};
    if (context_.is_constructor_call(call)) return change_of(call.operands[0], summary->effect);
    return is_static && walk_.needs_initialising(context_.target_of(call)->holder->type())
               ? Verdict()
               : Verdict{summary->effect};
  }

  void mark_needed() {
    Arena& arena = function_.arena;
    const std::span<ArenaVector<ValueId>> changes =
        arena.array<ArenaVector<ValueId>>(function_.values.size());
    ArenaVector<ValueId> work;
    const auto need = [&](ValueId id) {
      if (!std::exchange(is_needed_[id], true)) work.push_back(arena, id);
    };
    function_.for_each_instruction([&](ValueId id) {
      const Op op = function_[id].op;
      if (verdicts_[id].changed != kNone) changes[verdicts_[id].changed].push_back(arena, id);
      if (verdicts_[id].effect == Effect::kAny || op >= Op::kGoto || op == Op::kParameter) need(id);
    });
    while (!work.empty()) {
      const ValueId id = work.back();
      work.pop_back();
      for (const ValueId operand : function_[id].operands) need(function_.resolve(operand));
      std::ranges::for_each(changes[id], need);
    }
  }

  MethodContext& context_;
  const World& world_;
  ir::Function& function_;
  ValueWalk walk_;
  /// By value.
  const std::span<Verdict> verdicts_;
  const std::span<bool> is_needed_;
};

}  // namespace

Effect remove_unused_values(MethodContext& context) { return Remover(context).run(); }

}  // namespace dexlab::shrink
