#include "compiler/shrink/optimize/enums/unbox.h"

#include "compiler/shrink/optimize/classes/changes.h"
#include "compiler/shrink/optimize/enums/helpers.h"
#include "compiler/shrink/optimize/enums/unboxable.h"
#include "compiler/shrink/optimize/methods/value_walk.h"

namespace dexlab::shrink {
namespace {

using dex::MethodId;
using dex::Opcode;
using dex::TypeId;
using ir::Function;
using ir::Instruction;
using ir::Op;

/// From the opcodes for objects to those for ints.
constexpr int kToInt = Opcode::kAget - Opcode::kAgetObject;

class Unboxer {
 public:
  Unboxer(World& world, std::span<const Match> matches)
      : world_(world),
        symbols_(world.symbols),
        known_(world, matches),
        plain_(find_unboxable_enums(world)),
        enums_(table_of(plain_, symbols_)),
        changes_(world) {}

  bool run() {
    if (plain_.empty()) return false;
    for (const PlainEnum& each : plain_)
      helpers_.push_back(make_helpers(each, enums_, world_.program));
    for (const FieldFacts& each : world_.fields) plan(*each.field);
    for (MethodFacts& each : world_.methods) plan(each);
    world_.edit_code(
        "Unbox enums",
        [&](const MethodFacts& each) {
          return !is_part_of_boxing(each, enums_, symbols_) &&
                 mentions_enum(each, enums_, symbols_);
        },
        [&](MethodFacts& each, Function& function, Arena&) {
          edit(each, function);
          return true;
        });
    changes_.apply_to_classes();
    for (size_t i = 0; i < plain_.size(); ++i) strip(*plain_[i].facts->own->cls, helpers_[i]);
    return true;
  }

 private:
  bool is_enum(TypeId type) const {
    return enums_.get(type) != nullptr && symbols_[type][0] == 'L';
  }
  const EnumHelpers& helpers_of(TypeId type) const {
    return helpers_[enums_.get(type) - plain_.data()];
  }

  void plan(classfile::Field& field) {
    const dex::FieldRef& ref = symbols_[field.id];
    if (enums_.get(ref.type) == nullptr || enums_.get(ref.holder) != nullptr) return;
    changes_.fields[field.id] = symbols_.field(
        {ref.holder, world_.program.fresh_name(ref.name), unboxed(ref.type, enums_, symbols_)});
    field.signature = dex::StringId::kNone;
  }

  /// Methods that override each other get one new name, which no other has.
  void plan(MethodFacts& facts) {
    if (is_part_of_boxing(facts, enums_, symbols_)) {
      changes_.is_dropped[facts.id()] = 1;
      return;
    }
    dex::MethodRef ref = symbols_[facts.id()];
    const uint64_t signature = program::signature_of(ref);
    dex::ProtoId proto = unboxed(ref.proto, enums_, symbols_);
    if (is_enum(ref.holder) && !facts.method->is(dex::kAccStatic)) {
      std::vector<TypeId> parameters = {symbols_.type("I")};
      std::ranges::copy(symbols_.parameters(proto), std::back_inserter(parameters));
      proto = symbols_.proto(symbols_[proto].return_type, parameters);
      ref.name = world_.program.fresh_name(ref.name);
    } else if (proto == ref.proto) {
      return;
    } else if (ref.name != symbols_.common().init) {
      if (!names_.contains(signature)) names_[signature] = world_.program.fresh_name(ref.name);
      ref.name = names_[signature];
    }
    changes_.methods[facts.id()] = symbols_.method({ref.holder, ref.name, proto});
    facts.method->signature = dex::StringId::kNone;
    facts.method->parameters = {};
  }

  void edit(MethodFacts& self, Function& function) const {
    const EnumValues values(world_, enums_, function);
    const ValueId count = function.values.size();
    std::vector<bool> has_object(count);
    const Observations none;
    const MethodContext context{world_, known_, none, self, function, symbols_, 0, false};
    ValueWalk walk(context);
    std::vector<std::pair<ValueId, size_t>> nulls;
    walk.run([&](ValueId id) {
      const Instruction& in = function[id];
      has_object[id] = !in.operands.empty() && walk.is_object(in.operands[0]);
      for (size_t i = 0; i < in.operands.size(); ++i) {
        if (function[in.operands[i]].op == Op::kConstant && is_enum(values.wanted(id, i)))
          nulls.emplace_back(id, i);
      }
    });
    for (const auto& [user, operand] : nulls) pass_zero(function, user, operand);
    for (ValueId id = 0; id < count; ++id) retype(function, id, values);
    for (ValueId id = 0; id < count; ++id) {
      if (is_call(function[id])) edit_call(function, id, values, has_object[id]);
      if (is_field_access(function[id])) edit_access(function[id]);
    }
    Value& result = self.code->summary.result;
    if (is_enum(function.return_type()) && !result.is_nothing()) result = Value::anything();
  }

  static void pass_zero(Function& function, ValueId user, size_t operand) {
    const ValueId anchor = function[user].op == Op::kPhi ? first_after_parameters(function) : user;
    const ValueId zero = insert_before(function, anchor, constant_of('I', 0));
    function[user].operands[operand] = zero;
    function.lost_uses = true;
  }

  void retype(Function& function, ValueId id, const EnumValues& values) const {
    Instruction& in = function[id];
    in.type = unboxed(in.type, enums_, symbols_);
    if (in.is(Opcode::kNewArray)) in.symbol.id = raw(unboxed(type_of(in), enums_, symbols_));
    if (in.is(Opcode::kReturnObject) && is_enum(function.return_type()))
      in.opcode = Opcode::kReturn;
    if ((in.is(Opcode::kAputObject) && values[in.operands[1]] != TypeId::kNone) ||
        (in.is(Opcode::kAgetObject) && values[id] != TypeId::kNone))
      in.opcode = in.opcode + kToInt;
    if (is_enum(values[id])) in.kind = ir::Kind::kSingle;
    if (in.is(Opcode::kSgetObject) && is_enum(symbols_[field_of(in)].holder))
      function.make_constant(id, enums_.get(values[id])->ordinals.at(field_of(in)) + 1);
  }

  static void call_instead(Instruction& in, MethodId method) {
    in.op = Op::kInvoke;
    in.opcode = Opcode::kInvokeStatic;
    in.symbol.id = raw(method);
  }

  void edit_access(Instruction& access) const {
    const dex::FieldRef& ref = symbols_[field_of(access)];
    if (is_enum(ref.holder))
      return call_instead(access, helpers_of(ref.holder).getters.at(field_of(access)));
    const dex::FieldId changed = changes_.fields.get(world_.resolved(field_of(access)));
    if (changed == dex::FieldId::kNone) return;
    if (is_enum(ref.type)) access.opcode = access.opcode + kToInt;
    access.symbol.id =
        raw(symbols_.field({ref.holder, symbols_[changed].name, symbols_[changed].type}));
  }

  /// All enums share one method for their ordinals, which also serves as the check for null.
  Instruction null_check(Function& function, ValueId value) const {
    Instruction check{.operands = function.arena.list({value})};
    call_instead(check, helpers_[0].ordinal);
    return check;
  }

  void edit_call(Function& function, ValueId id, const EnumValues& values, bool has_object) const {
    const MethodId reference = method_of(function[id]);
    const MethodFacts* target = world_[world_.resolved(reference)];
    const bool has_operands = !function[id].operands.empty();
    has_object |= has_operands && function.constant(function[id].operands[0]) > 0;
    if (target == nullptr) {
      const TypeId type = has_operands ? values[function[id].operands.back()] : TypeId::kNone;
      if (type != TypeId::kNone) edit_library_call(function, id, helpers_of(type), has_object);
      return;
    }
    const TypeId holder = target->holder->type();
    if (is_part_of_boxing(*target, enums_, symbols_))
      return call_instead(function[id], helpers_of(holder).values);
    const MethodId changed = changes_.methods.get(target->id());
    if (changed == MethodId::kNone) return;
    function[id].symbol.id = raw(symbols_.method(
        {symbols_[reference].holder, symbols_[changed].name, symbols_[changed].proto}));
    if (!is_enum(holder) || function[id].is(Opcode::kInvokeStatic)) return;
    if (!has_object) insert_before(function, id, null_check(function, function[id].operands[0]));
    call_instead(function[id], changed);
  }

  void edit_library_call(Function& function, ValueId id, const EnumHelpers& helpers,
                         bool has_object) const {
    const ValueId number = function[id].operands.back();
    const EnumUse use = use_by(function[id], symbols_);
    if (use == EnumUse::kAppend) {
      Instruction text{.kind = ir::Kind::kReference,
                       .operands = function.arena.list({number}),
                       .type = symbols_.common().string};
      call_instead(text, helpers.text);
      const ValueId appended = insert_before(function, id, text);
      function[id].operands[1] = appended;
      function[id].symbol.id = raw(function.library.append_string);
    } else if (use == EnumUse::kText) {
      call_instead(function[id], helpers.text);
    } else if (use == EnumUse::kName || !has_object) {
      call_instead(function[id], use == EnumUse::kName ? helpers.name : helpers_[0].ordinal);
    } else if (use == EnumUse::kNullCheck) {
      remove(function, id);
    } else {
      const ValueId step = insert_before(function, id, constant_of('I', -1));
      function.replace(id, insert_before(function, id,
                                         {.opcode = Opcode::kAddInt,
                                          .kind = ir::Kind::kSingle,
                                          .operands = function.arena.list({number, step})}));
      function.contents |= ir::kArithmetic;
    }
  }

  void strip(classfile::Class& cls, const EnumHelpers& helpers) const {
    cls.access &= ~dex::kAccEnum;
    cls.superclass = symbols_.common().object;
    cls.interfaces = {};
    cls.signature = dex::StringId::kNone;
    cls.fields = {};
    for (classfile::Method& method : cls.methods) {
      method.access = (method.access | dex::kAccStatic) & ~(dex::kAccFinal | dex::kAccBridge);
    }
    for (const classfile::Method& method : helpers.methods)
      cls.methods.push_back(world_.program.arena(), method);
  }

  World& world_;
  dex::Symbols& symbols_;
  const KnownMethods known_;
  const std::vector<PlainEnum> plain_;
  const EnumTable enums_;
  Changes changes_;
  /// Parallel to `plain_`.
  std::vector<EnumHelpers> helpers_;
  /// By old signature.
  std::map<uint64_t, dex::StringId> names_;
};

}  // namespace

bool unbox_enums(World& world, std::span<const Match> matches) {
  return Unboxer(world, matches).run();
}

}  // namespace dexlab::shrink
