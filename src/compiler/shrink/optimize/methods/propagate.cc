// Uses what is known of values: constants take the place of what gives them, tests and casts whose
// outcome is certain go, calls name their one target, and code ends where it must throw.
#include "compiler/shrink/optimize/methods/value_walk.h"

namespace dexlab::shrink {
namespace {

using dex::Opcode;
using dex::TypeId;
using ir::Instruction;
using ir::kNone;
using ir::Op;

/// A cast takes two code units at each call, and naming the target spares a declaration of about
/// eight.
constexpr uint32_t kMostCastCalls = 3;

class Propagator {
 public:
  explicit Propagator(MethodContext& context)
      : context_(context),
        world_(context.world),
        function_(context.function),
        symbols_(context.symbols),
        walk_(context) {}

  bool run() {
    walk_.run([&](ValueId id) { visit(id); });
    return is_changed_;
  }

 private:
  void visit(ValueId id) {
    const Instruction& in = function_[id];
    if (in.op == Op::kParameter) return visit_parameter(id);
    if (in.op == Op::kIf) return visit_branch(in);
    if (in.op == Op::kPhi) return;
    if (const ValueId object = dereferenced_operand(function_, in);
        object != kNone && walk_.value_of(object).is_zero() && context_.allows(Pass::kNullChecks)) {
      throw_null_at(function_, id);
      is_changed_ = true;
    } else if (in.is(Opcode::kCheckCast)) {
      visit_cast(id);
    } else if (in.is(Opcode::kInstanceOf)) {
      visit_test(id);
    } else if (is_field_access(in)) {
      is_field_write(in) ? visit_write(id) : visit_read(id);
    } else if (is_call(in)) {
      visit_call(id);
    }
  }

  /// ART's verifier cannot tell the element type of a null array. A string seems to arrive as
  /// another class if a cast on its way must fail.
  bool can_become(const Instruction& in, const Value& value) const {
    if (!value.is_constant() || in.kind == ir::Kind::kVoid || in.type == TypeId::kNone)
      return false;
    if (value.kind == Value::Kind::kNumber) return symbols_[in.type][0] != '[';
    return in.type == symbols_.common().string || in.type == symbols_.common().object ||
           symbols_[in.type] == "Ljava/lang/CharSequence;";
  }

  Instruction string_of(const Value& value) const {
    return {.opcode = Opcode::kConstString,
            .kind = ir::Kind::kReference,
            .symbol = {static_cast<uint32_t>(value.bits)},
            .type = symbols_.common().string};
  }

  /// The readers of an instruction that can throw get a constant. The instruction stays for its
  /// effects.
  void give_constant(ValueId id, const Value& value) {
    if (!can_become(function_[id], value)) return;
    const char type = symbols_[function_[id].type][0];
    replace_uses(function_, id,
                 insert_before(function_, id,
                               value.kind == Value::Kind::kString ? string_of(value)
                                                                  : constant_of(type, value.bits)));
    is_changed_ = true;
  }

  void visit_parameter(ValueId id) {
    const Value value = walk_.value_of(id);
    const Instruction parameter = function_[id];
    const bool is_string = value.kind == Value::Kind::kString;
    if (!can_become(parameter, value) || (is_string && !function_.blocks[0].catches.empty()) ||
        !is_read(id))
      return;
    const ValueId first = first_after_parameters(function_);
    replace_uses(function_, id,
                 insert_before(function_, first,
                               is_string ? string_of(value)
                                         : constant_of(symbols_[parameter.type][0], value.bits)));
    is_changed_ = true;
  }

  bool is_read(ValueId id) const {
    return std::ranges::any_of(function_.values, [&](const Instruction& each) {
      return std::ranges::count(each.operands, id) != 0;
    });
  }

  void visit_branch(const Instruction& branch) {
    const bool has_two = branch.operands.size() == 2;
    const int test = (branch.opcode - Opcode::kIfEq) % 6;
    if (test > 1 || function_[function_.resolve(branch.operands[0])].kind != ir::Kind::kReference)
      return;
    const Value first = walk_.value_of(branch.operands[0]);
    const Value second = has_two ? walk_.value_of(branch.operands[1]) : Value::number(0);
    const bool are_singletons =
        first.singleton != dex::FieldId::kNone && second.singleton != dex::FieldId::kNone;
    const bool are_equal = (are_singletons || first.is_zero()) && first == second;
    const bool differ = (first.is_zero() && second.is_object()) ||
                        (first.is_object() && second.is_zero()) ||
                        (are_singletons && first.singleton != second.singleton);
    if (!context_.allows(differ ? Pass::kNullChecks : Pass::kConstants) || (!are_equal && !differ))
      return;
    function_.make_goto(branch.block, are_equal == (test == 0) ? 0 : 1);
    is_changed_ = true;
  }

  /// Naming a class that is missing or closed to this one throws, even where the answer is clear.
  bool can_name(TypeId type) const {
    const ClassFacts* cls = world_[type];
    return (cls != nullptr ? cls->is_portable
                           : symbols_[type].starts_with("Ljava/") &&
                                 !world_.program.host().is_newer(Item::of(type))) &&
           world_.program.resolver().can_access(context_.holder(), type);
  }

  void visit_cast(ValueId id) {
    const ValueId copy = function_.resolve(function_[id].operands[0]);
    const TypeId type = type_of(function_[id]);
    if (function_[copy].op != Op::kMove || !context_.allows(Pass::kCasts) ||
        symbols_[type][0] != 'L')
      return;
    const ValueId original = function_.resolve(function_[copy].operands[0]);
    const TypeId declared = declared_type(function_, original);
    if (declared == TypeId::kNone || !world_.is_subtype(declared, type) || !can_name(type)) return;
    function_.replace(id, original);
    function_.replace(copy, original);
    is_changed_ = true;
  }

  std::optional<bool> outcome_of_test(ValueId object, TypeId type) const {
    const Value value = walk_.value_of(object);
    const ClassFacts* tested = world_[type];
    if (value.is_zero() || (tested != nullptr && !tested->may_have_instances)) return false;
    const TypeId declared = value.exact_class() != TypeId::kNone ? value.exact_class()
                                                                 : declared_type(function_, object);
    const ClassFacts* cls = world_[declared];
    if (cls == nullptr || !cls->is_portable) return std::nullopt;
    // The verifier lets any object pass for an interface.
    if (cls->own->cls->is_interface()) return std::nullopt;
    if (world_.is_subtype(declared, type))
      return value.is_object() ? std::optional(true) : std::nullopt;
    if (tested == nullptr) return std::nullopt;
    if (value.exact_class() != TypeId::kNone) return false;
    constexpr size_t kMostSubtypes = 32;
    const auto could_pass = [&](const ProgramClass* each) {
      return std::ranges::count(each->supertypes, type) != 0 || world_[each->type()]->is_exposed;
    };
    return cls->subtypes.size() > kMostSubtypes || std::ranges::any_of(cls->subtypes, could_pass)
               ? std::nullopt
               : std::optional(false);
  }

  void visit_test(ValueId id) {
    const TypeId type = type_of(function_[id]);
    if (symbols_[type][0] != 'L' || !context_.allows(Pass::kCasts)) return;
    const std::optional<bool> outcome = outcome_of_test(function_[id].operands[0], type);
    if (!outcome || !can_name(type)) return;
    function_.make_constant(id, *outcome ? 1 : 0);
    is_changed_ = true;
  }

  void visit_read(ValueId id) {
    const Value value = walk_.value_of(id);
    const bool is_assumed = !context_.known.assumed(Item::of(field_of(function_[id]))).is_nothing();
    if (value.is_constant() && (is_assumed || context_.field_facts(function_[id]) != nullptr) &&
        is_read(id))
      give_constant(id, value);
  }

  /// Dropping a reference lets its object be collected, which weak references and finalizers can
  /// see.
  bool can_forget(const FieldFacts& facts, ValueId stored) const {
    const TypeId type = symbols_[facts.field->id].type;
    const ClassFacts* cls = world_[type];
    return !world_.has_weak_references || symbols_[type].back() != ';' ||
           type == symbols_.common().string ||
           (cls != nullptr && cls->own->cls->is(dex::kAccEnum)) ||
           facts.field->is(dex::kAccSynthetic) || walk_.value_of(stored).is_constant() ||
           function_[root_of(function_, stored)].is(Opcode::kConstClass) ||
           is_bare_object(root_of(function_, stored));
  }

  /// Made here without arguments, by a constructor that tells no one of it.
  bool is_bare_object(ValueId value) const {
    if (!function_[value].is(Opcode::kNewInstance)) return false;
    int stores = 0;
    return std::ranges::all_of(function_.values, [&](const Instruction& user) {
      if (std::ranges::none_of(user.operands,
                               [&](ValueId each) { return function_.resolve(each) == value; }))
        return true;
      if (is_field_write(user)) return ++stores == 1;
      if (!context_.is_constructor_call(user)) return false;
      const Summary* summary = context_.summary_of(user);
      return (context_.known.traits_of(method_of(user)) & kChangesReceiver) != 0 ||
             (summary != nullptr && summary->effect == Effect::kNone);
    });
  }

  void visit_write(ValueId id) {
    const Instruction write = function_[id];
    const FieldFacts* facts = context_.field_facts(write);
    if (facts == nullptr || facts->is_open || facts->is_read ||
        facts->field->is(dex::kAccVolatile) || !context_.allows(Pass::kUnreadFields) ||
        !can_forget(*facts, write.operands[0])) {
      return;
    }
    if (is_static_access(write) && walk_.needs_initialising(symbols_[facts->field->id].holder))
      return;
    if (!is_static_access(write) && !walk_.is_object(write.operands[1]))
      insert_null_check(function_, id, write.operands[1]);
    remove(function_, id);
    is_changed_ = true;
  }

  void visit_call(ValueId id) {
    const unsigned traits = context_.known.traits_of(method_of(function_[id]));
    const Value result = function_[id].kind == ir::Kind::kVoid ? Value() : walk_.value_of(id);
    if ((traits & kChecksNull) != 0) return visit_null_check(id, traits);
    if ((traits & kAssumedPure) != 0 && context_.allows(Pass::kAssumptions))
      return give_constant(id, result);
    if (function_[id].is(Opcode::kInvokeVirtual) || function_[id].is(Opcode::kInvokeInterface))
      devirtualise(id);
    clear_unused_arguments(id);
    const Summary* summary =
        context_.allows(Pass::kResults) ? context_.summary_of(function_[id]) : nullptr;
    if (summary != nullptr && summary->result.is_nothing()) return cut_after(id);
    if (result.kind == Value::Kind::kNumber ||
        !context_.known.assumed(Item::of(method_of(function_[id]))).is_nothing()) {
      give_constant(id, result);
    } else if (summary != nullptr && summary->returned_operand >= 0 &&
               function_[id].kind != ir::Kind::kVoid) {
      const ValueId operand = function_.resolve(function_[id].operands[summary->returned_operand]);
      if (function_[id].kind == ir::Kind::kReference &&
          !world_.is_subtype(declared_type(function_, operand), function_[id].type))
        return;
      replace_uses(function_, id, operand);
      is_changed_ = true;
    }
  }

  /// The parameters will go. Passing zero shows now what else is unused, all the way up.
  void clear_unused_arguments(ValueId id) {
    const MethodFacts* target = context_.is_last_step ? nullptr : context_.target_of(function_[id]);
    if (target == nullptr || target->wave >= context_.wave || !world_.can_change_signature(*target))
      return;
    const std::string_view types = symbols_.shorty(symbols_[target->id()].proto).substr(1);
    const size_t first = function_[id].operands.size() - types.size();
    for (size_t i = 0; i < types.size(); ++i) {
      if (target->code->uses_operand(first + i) ||
          function_.constant(function_[id].operands[first + i]))
        continue;
      const ValueId zero = insert_before(function_, id, constant_of(types[i], 0));
      function_[id].operands[first + i] = zero;
      is_changed_ = function_.lost_uses = true;
    }
  }

  void visit_null_check(ValueId id, unsigned traits) {
    const ValueId checked = function_.resolve(function_[id].operands[0]);
    if (!context_.allows(Pass::kNullChecks)) return;
    if (walk_.is_object(checked)) {
      function_.replace(id, checked);
    } else if ((traits & kHasMessage) != 0) {
      const Instruction check = null_check_of(function_, checked);
      function_[id].opcode = check.opcode;
      function_[id].operands = check.operands;
      function_[id].symbol = check.symbol;
    } else {
      return;
    }
    is_changed_ = true;
  }

  void cut_after(ValueId call) {
    // What follows may be no more than the end that would replace it.
    BlockId block = function_[call].block;
    const ValueId* next = std::ranges::find(function_.blocks[block].code, call) + 1;
    for (int steps = 0;
         steps < 4 && (function_[*next].op == Op::kGoto || function_[*next].op == Op::kConstant);
         ++steps) {
      if (function_[*next++].op == Op::kConstant) continue;
      block = function_.blocks[block].successors[0];
      next = function_.blocks[block].code.begin();
    }
    if (function_[*next].op == Op::kExit &&
        (function_[*next].is(Opcode::kThrow) || function_[*next].is(Opcode::kReturnVoid)))
      return;
    end_after(function_, call);
    is_changed_ = true;
  }

  /// The receiver's own class may tell more than the class that the call names.
  MethodFacts* select(const Instruction& call) const {
    const TypeId declared = declared_type(function_, call.operands[0]);
    const ClassFacts* cls = world_[walk_.value_of(call.operands[0]).exact_class()];
    if (const ClassFacts* leaf = world_[declared];
        cls == nullptr && leaf != nullptr && leaf->subtypes.size() == 1 &&
        !leaf->own->cls->is_interface() &&
        (!leaf->is_exposed || leaf->own->cls->is(dex::kAccFinal))) {
      cls = leaf;
    }
    const dex::MethodRef& ref = symbols_[method_of(call)];
    if (cls == nullptr || std::ranges::count(cls->own->supertypes, ref.holder) == 0) return nullptr;
    const program::Resolver resolver = world_.program.resolver();
    const program::FoundMethod resolved =
        resolver.resolve_method(ref, call.is(Opcode::kInvokeInterface));
    if (!resolved || !program::is_virtual(*resolved.member)) return nullptr;
    const program::FoundMethod selected = resolver.select_virtual(resolved, cls->own->type());
    return selected ? world_[selected->id] : nullptr;
  }

  void devirtualise(ValueId id) {
    if (!context_.allows(Pass::kDevirtualise)) return;
    const Instruction call = function_[id];
    MethodFacts* only = context_.target_of(call);
    const MethodFacts* target = only != nullptr ? only : select(call);
    if (target == nullptr || target->code == nullptr || target->id() == method_of(call) ||
        !target->method->is(dex::kAccPublic))
      return;
    const TypeId holder = target->holder->type();
    // Naming a method that others override would bring those to life.
    if (target->is_overridden || !can_name(holder)) return;
    if (!world_.is_subtype(declared_type(function_, call.operands[0]), holder)) {
      if (target->is_open || target->calls > kMostCastCalls) return;
      const ValueId receiver = insert_cast(function_, id, call.operands[0], holder);
      function_[id].operands[0] = receiver;
    }
    function_[id].opcode = Opcode::kInvokeVirtual;
    function_[id].symbol.id = raw(target->id());
    is_changed_ = true;
  }

  MethodContext& context_;
  const World& world_;
  ir::Function& function_;
  dex::Symbols& symbols_;
  ValueWalk walk_;
  bool is_changed_ = false;
};

}  // namespace

bool propagate_values(MethodContext& context) { return Propagator(context).run(); }

}  // namespace dexlab::shrink
