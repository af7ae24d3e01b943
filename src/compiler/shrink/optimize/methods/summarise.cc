// What the callers of an optimised method, and the next step, need to know of it.
#include <set>

#include "compiler/shrink/optimize/methods/value_walk.h"

namespace dexlab::shrink {
namespace {

using classfile::Definition;
using classfile::Detail;
using dex::Opcode;
using dex::TypeId;
using ir::Instruction;
using ir::Op;

constexpr int kInlinedUnsafeApi = 23;

/// These check the access rights of their caller's class.
bool is_caller_sensitive(std::string_view holder, std::string_view name) {
  return holder.starts_with("Ljava/lang/reflect/") || holder.starts_with("Ljava/lang/invoke/") ||
         holder.starts_with("Lsun/") ||
         (holder.ends_with("FieldUpdater;") && name == "newUpdater") ||
         (holder == "Ljava/lang/Class;" && name == "newInstance");
}

/// Whoever calls these counts frames, or reads their names.
bool reads_stack(std::string_view holder, std::string_view name) {
  return name == "getStackTrace" || name == "getCallerClass" || name == "getClassContext" ||
         holder == "Ljava/lang/StackWalker;";
}

class Summariser {
 public:
  Summariser(MethodContext& context, Summary& summary, Sightings& sightings)
      : context_(context),
        world_(context.world),
        program_(context.world.program),
        symbols_(context.symbols),
        function_(context.function),
        summary_(summary),
        sightings_(sightings),
        walk_(context) {}

  void run() {
    summary_ = {.result = Value(),
                .needs_package = false,
                .needs_class = false,
                .is_bound = false,
                .has_loop = false,
                .has_handlers = false,
                .has_locks = function_.has(ir::kMonitors),
                .uses_android = false};
    std::vector<bool> is_passed(function_.blocks.size());
    for (const BlockId block : function_.order) {
      is_passed[block] = true;
      function_.for_each_successor(block,
                                   [&](BlockId next) { summary_.has_loop |= is_passed[next]; });
      summary_.has_handlers |= !function_.blocks[block].catches.empty();
    }
    walk_.run([&](ValueId id) { visit(function_[id]); });
    summary_.returned_operand = returned_operand_.value_or(-1);
  }

 private:
  void visit(const Instruction& in) {
    if (in.op == Op::kExit && !in.is(Opcode::kThrow)) return visit_return(in);
    if (in.op == Op::kCaught && in.type != TypeId::kNone) return use_class(in.type);
    switch (dex::info(in.opcode).index) {
      case dex::IndexKind::kNone:
      case dex::IndexKind::kString: return;
      case dex::IndexKind::kType: return use_class(type_of(in));
      case dex::IndexKind::kField: return visit_access(in);
      default:
        if (is_call(in)) return visit_call(in);
        summary_.is_bound = true;
    }
  }

  void visit_return(const Instruction& exit) {
    summary_.result = summary_.result.join(
        exit.operands.empty() ? Value::anything() : walk_.value_of(exit.operands[0]));
    const ArenaVector<ValueId>& entry = function_.blocks[0].code;
    const ValueId value = exit.operands.empty() ? ir::kNone : function_.resolve(exit.operands[0]);
    const bool is_parameter = value != ir::kNone && function_[value].op == Op::kParameter;
    const int operand = is_parameter ? std::ranges::find(entry, value) - entry.begin() : -1;
    returned_operand_ = returned_operand_.value_or(operand) == operand ? operand : -1;
  }

  void use_class(TypeId type, bool is_checked = true) {
    type = world_.trace.class_of(type);
    if (type == TypeId::kNone) return;
    if (const ClassFacts* own = world_[type]) {
      summary_.is_bound |= !own->is_portable && type != context_.holder();
      summary_.needs_package |= is_checked && !own->own->cls->is(dex::kAccPublic);
      return;
    }
    const Definition found = program_.find(type, Detail::kHeader);
    summary_.is_bound |=
        found ? program_.host().is_newer(Item::of(type)) : !program_.host().is_supplied(type);
    summary_.needs_package |= is_checked && found && !found->is(dex::kAccPublic);
    summary_.uses_android |= symbols_[type].starts_with("Landroid/");
  }

  /// `access` is empty if the member was not found.
  void use_member(Item reference, TypeId declaring, std::optional<uint32_t> access) {
    if (world_[declaring] == nullptr) summary_.is_bound |= program_.host().is_newer(reference);
    if (!access) {
      summary_.needs_class |= !program_.host().is_supplied(declaring);
    } else if ((*access & dex::kAccPublic) == 0) {
      summary_.needs_package = true;
      summary_.needs_class |= (*access & dex::kAccPrivate) != 0 ||
                              !program_.hierarchy().in_same_package(declaring, context_.holder());
    }
  }

  void visit_access(const Instruction& in) {
    const dex::FieldRef& ref = symbols_[field_of(in)];
    use_class(ref.holder);
    use_class(ref.type, false);
    const FieldFacts* facts = context_.field_facts(in);
    const classfile::Field* field =
        facts != nullptr ? facts->field : program_.resolver().resolve_field(ref).member;
    use_member(Item::of(field_of(in)), field == nullptr ? ref.holder : symbols_[field->id].holder,
               field == nullptr ? std::nullopt : std::optional(field->access));
    if (!is_field_write(in)) return;
    summary_.needs_class |= field == nullptr || field->is(dex::kAccFinal);
    // A byte, char or short is narrowed when it is stored.
    const bool is_whole =
        std::string_view("BCS").find(symbols_[ref.type][0]) == std::string_view::npos;
    if (facts == nullptr || facts->is_open) return;
    const Place place{Item::of(field->id)};
    if (!is_whole) return sightings_.flows.push_back({place, {}, Value::anything()});
    if (!makes_singleton(in, field->id)) return add_flows(in.operands[0], place);
    Value value = walk_.value_of(in.operands[0]);
    value.singleton = field->id;
    sightings_.flows.push_back({place, {}, value});
  }

  /// No two stores may claim one object, or one field.
  bool makes_singleton(const Instruction& write, dex::FieldId field) {
    const ValueId object = function_.resolve(write.operands[0]);
    return write.is(Opcode::kSputObject) && walk_.is_being_set(write) && !summary_.has_loop &&
           function_[object].is(Opcode::kNewInstance) && claimed_objects_.insert(object).second &&
           claimed_fields_.insert(field).second;
  }

  void add_flows(ValueId value, const Place& to) {
    constexpr size_t kMostSources = 8;
    if (context_.is_last_step) return;
    const Value known = walk_.value_of(value).without_identity();
    if (known.is_constant()) return sightings_.flows.push_back({to, {}, known});
    std::array<ValueId, kMostSources> sources = {root_of(function_, value)};
    size_t count = 1;
    for (size_t i = 0; i < count; ++i) {
      const Instruction& source = function_[sources[i]];
      if (source.op != Op::kPhi || count + source.operands.size() > kMostSources) {
        add_flow(sources[i], i == 0 ? known : walk_.value_anywhere(sources[i]), known.is_object(),
                 to);
        continue;
      }
      for (const ValueId operand : source.operands) {
        const ValueId root = root_of(function_, operand);
        if (std::ranges::count(std::span(sources).first(count), root) == 0) sources[count++] = root;
      }
    }
  }

  void add_flow(ValueId source, const Value& value, bool is_object, const Place& to) {
    const Instruction& in = function_[source];
    const Value arriving = (is_object ? value.unless_null() : value).without_identity();
    const bool is_settled = value.is_constant() || (is_field_access(in) && walk_.is_being_set(in));
    sightings_.flows.push_back({to, is_settled ? std::nullopt : walk_.place_of(in), arriving});
  }

  void visit_call(const Instruction& call) {
    const dex::MethodRef& ref = symbols_[method_of(call)];
    use_class(ref.holder);
    use_class(symbols_[ref.proto].return_type, false);
    for (const TypeId type : symbols_.parameters(ref.proto)) use_class(type, false);
    const MethodFacts* own = world_[world_.resolved(method_of(call))];
    const classfile::Method* method = own != nullptr ? own->method : find_in_library(call);
    if (symbols_[ref.holder][0] == 'L') {
      use_member(Item::of(method_of(call)),
                 method == nullptr ? ref.holder : symbols_[method->id].holder,
                 method == nullptr ? std::nullopt : std::optional(method->access));
    }
    summary_.needs_class |=
        call.is(Opcode::kInvokeSuper) ||
        (own == nullptr && is_caller_sensitive(symbols_[ref.holder], symbols_[ref.name]));
    summary_.is_bound |= own == nullptr && reads_stack(symbols_[ref.holder], symbols_[ref.name]);

    // Android 5 compiles such a call wrongly once it has been inlined.
    summary_.is_bound |=
        program_.min_api() < kInlinedUnsafeApi && symbols_[ref.holder] == "Lsun/misc/Unsafe;";

    const MethodFacts* target = context_.target_of(call);
    if (target == nullptr) target = own;
    // A call of the wrong kind passes nothing.
    if (target == nullptr || target->is_open ||
        target->method->is(dex::kAccStatic) != call.is(Opcode::kInvokeStatic))
      return;
    for (uint32_t i = 0; i < call.operands.size(); ++i)
      add_flows(call.operands[i], {Item::of(target->id()), i});
  }

  const classfile::Method* find_in_library(const Instruction& call) const {
    const dex::MethodRef& ref = symbols_[method_of(call)];
    const Definition holder = program_.find(ref.holder, Detail::kMembers);
    if (!holder) return nullptr;
    const classfile::Method* declared =
        program_.hierarchy().declared_method(*holder.cls, program::signature_of(ref));
    return declared != nullptr
               ? declared
               : program_.resolver().resolve_method(ref, holder->is_interface()).member;
  }

  MethodContext& context_;
  const World& world_;
  const Program& program_;
  dex::Symbols& symbols_;
  ir::Function& function_;
  Summary& summary_;
  Sightings& sightings_;
  ValueWalk walk_;
  std::optional<int> returned_operand_;
  std::set<ValueId> claimed_objects_;
  std::set<dex::FieldId> claimed_fields_;
};

}  // namespace

void summarise(MethodContext& context, Summary& summary, Sightings& sightings) {
  Summariser(context, summary, sightings).run();
}

}  // namespace dexlab::shrink
