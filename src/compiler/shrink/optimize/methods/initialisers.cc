// Follows a constructor or class initialiser from its start, for as long as no other code can see
// the object or the class. What is stored by then is there for every reader.
#include "compiler/shrink/optimize/methods/method_context.h"

namespace dexlab::shrink {
namespace {

using dex::FieldId;
using dex::Opcode;
using ir::Instruction;
using ir::Op;

class Evaluator {
 public:
  Evaluator(MethodContext& context, Sightings& sightings)
      : context_(context),
        world_(context.world),
        function_(context.function),
        sightings_(sightings) {}

  /// Returns whether it reached the end.
  bool run(bool is_static) {
    for (BlockId block = 0; function_.blocks[block].catches.empty();
         block = function_.blocks[block].successors[0]) {
      if (block != 0 && function_.blocks[block].predecessors.size() != 1) return false;
      for (const ValueId id : function_.blocks[block].code) {
        if (function_[id].is(Opcode::kReturnVoid)) return true;
        if (function_[id].op > Op::kGoto || !(is_static ? step_in_class(id) : step_in_object(id)))
          return false;
      }
    }
    return false;
  }

 private:
  /// Null unless it is an access of a field of this very class.
  const FieldFacts* own_field(const Instruction& in) const {
    const FieldFacts* facts = is_field_access(in) ? context_.field_facts(in) : nullptr;
    return facts != nullptr && context_.symbols[facts->field->id].holder == context_.holder()
               ? facts
               : nullptr;
  }

  /// Returns whether it is the first.
  bool note_access(const Instruction& access, FieldId field) {
    if (std::ranges::count(seen_, field) != 0) return false;
    seen_.push_back(field);
    if (is_field_write(access)) sightings_.early_writes.push_back(field);
    return true;
  }

  bool has_no_effect(const Instruction& call) const {
    if ((context_.known.traits_of(method_of(call)) & (kPure | kChangesReceiver)) != 0) return true;
    const Summary* summary = context_.summary_of(call);
    return summary != nullptr && summary->effect == Effect::kNone;
  }

  bool step_in_object(ValueId id) {
    const Instruction& in = function_[id];
    const auto is_self = [&](ValueId operand) {
      const Instruction& value = function_[root_of(function_, operand)];
      return value.op == Op::kParameter && value.literal == 0;
    };
    const auto uses = std::ranges::count_if(in.operands, is_self);
    if (uses == 0) return true;
    if (uses == 1 && is_field_access(in) && !is_static_access(in) && is_self(in.operands.back())) {
      if (const FieldFacts* facts = own_field(in)) note_access(in, facts->field->id);
      return true;
    }
    if (uses != 1 || !context_.is_constructor_call(in) || !is_self(in.operands[0])) return false;
    sightings_.delegates = context_.symbols[method_of(in)].holder == context_.holder();
    if (sightings_.delegates) sightings_.early_writes.clear();
    // Even a constructor without effects may store its object into one that it makes.
    const MethodFacts* callee = context_.target_of(in);
    return !sightings_.delegates && has_no_effect(in) &&
           (callee == nullptr ||
            (callee->wave < context_.wave &&
             std::ranges::none_of(callee->code->references, [](const Reference& each) {
               return each.kind == Reference::Kind::kNew || each.kind == Reference::Kind::kNewArray;
             })));
  }

  bool is_fresh(ValueId value) const {
    const Instruction& in = function_[root_of(function_, value)];
    return in.is(Opcode::kNewInstance) || in.is(Opcode::kNewArray);
  }

  bool step_in_class(ValueId id) {
    const Instruction& in = function_[id];
    if (!in.can_throw() || in.is(Opcode::kConstString) || in.is(Opcode::kFillArrayData))
      return true;
    if (const FieldFacts* facts = own_field(in); facts != nullptr && is_static_access(in)) {
      if (note_access(in, facts->field->id) && is_field_write(in)) try_to_make_initial(id, *facts);
      return true;
    }
    if (is_field_write(in) && !is_static_access(in)) return is_fresh(in.operands[1]);
    if (in_range(in.opcode, Opcode::kAput, Opcode::kAputShort)) return is_sure_store(in);
    if (in.is(Opcode::kNewArray))
      return function_.constant(in.operands[0]) >= 0 && can_load(type_of(in));
    if (in.is(Opcode::kConstClass)) return can_load(type_of(in));
    if (in.is(Opcode::kNewInstance))
      return can_load(type_of(in)) && is_initialised_quietly(type_of(in));
    if (!is_call(in) || !has_no_effect(in)) return false;
    if (!in.is(Opcode::kInvokeStatic))
      return is_fresh(in.operands[0]) && (in.operands.size() != 2 || !is_text_of_builder(in));
    return is_initialised_quietly(context_.symbols[world_.resolved(method_of(in))].holder);
  }

  /// A builder's constructor throws if its text is null.
  bool is_text_of_builder(const Instruction& call) const {
    return context_.symbols[method_of(call)].holder == function_.library.string_builder &&
           !function_[function_.resolve(call.operands[1])].is(Opcode::kConstString);
  }

  bool can_load(dex::TypeId type) const {
    const dex::TypeId cls = world_.trace.class_of(type);
    if (cls == dex::TypeId::kNone) return true;
    const ClassFacts* own = world_[cls];
    return own != nullptr ? own->is_portable
                          : context_.symbols[cls].starts_with("Ljava/") &&
                                !world_.program.host().is_newer(Item::of(cls));
  }

  bool is_initialised_quietly(dex::TypeId type) const {
    return world_[type] == nullptr ? context_.symbols[type].starts_with("Ljava/")
                                   : !context_.needs_initialising(type);
  }

  bool is_sure_store(const Instruction& store) const {
    const Instruction& array = function_[root_of(function_, store.operands[1])];
    const std::optional<int64_t> index = function_.constant(store.operands[2]);
    if (!array.is(Opcode::kNewArray) || index < 0 ||
        !(index < function_.constant(array.operands[0])))
      return false;
    const dex::TypeId stored = store.is(Opcode::kAputObject)
                                   ? declared_type(function_, store.operands[0])
                                   : dex::TypeId::kNone;
    return stored == dex::TypeId::kNone ||
           world_.is_subtype(stored,
                             context_.symbols.type(context_.symbols[type_of(array)].substr(1)));
  }

  void try_to_make_initial(ValueId id, const FieldFacts& facts) {
    const Instruction& stored = function_[function_.resolve(function_[id].operands[0])];
    const dex::TypeId type = context_.symbols[facts.field->id].type;
    const bool is_string =
        stored.is(Opcode::kConstString) && type == context_.symbols.common().string;
    // Storing narrows these, and an initial value would not.
    const bool is_whole =
        std::string_view("BCS").find(context_.symbols[type][0]) == std::string_view::npos;
    if (!is_string && (stored.op != Op::kConstant || !is_whole)) return;
    sightings_.initial_values.emplace_back(
        facts.field->id,
        is_string ? Value::string(dex::StringId{stored.symbol.id}) : Value::number(stored.literal));
    remove(function_, id);
  }

  MethodContext& context_;
  const World& world_;
  ir::Function& function_;
  Sightings& sightings_;
  std::vector<FieldId> seen_;
};

}  // namespace

bool evaluate_initialiser(MethodContext& context, Sightings& sightings) {
  const bool is_static = context.is_named(context.symbols.common().clinit);
  if (!context.allows(Pass::kInitialisers) ||
      (!is_static && !context.is_named(context.symbols.common().init)))
    return false;
  // The initialisers of the supertypes run first, and could read this class's fields.
  const auto is_harmless = [&](const MethodFacts* each) {
    return each == &context.self || World::summary_of(*each, context.wave).is_quiet;
  };
  if (is_static && !std::ranges::all_of(context.world[context.holder()]->initialisers, is_harmless))
    return false;
  return Evaluator(context, sightings).run(is_static) && is_static;
}

}  // namespace dexlab::shrink
