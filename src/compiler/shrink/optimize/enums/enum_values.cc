#include "compiler/shrink/optimize/enums/enum_values.h"

#include "compiler/ir/uses.h"

namespace dexlab::shrink {

using dex::Opcode;
using dex::TypeId;
using ir::Instruction;
using ir::Op;

EnumUse use_by(const Instruction& call, const dex::Symbols& symbols) {
  const dex::MethodRef& method = symbols[method_of(call)];
  const std::string_view name = symbols[method.name];
  const bool is_unused = call.kind == ir::Kind::kVoid;
  if (call.is(Opcode::kInvokeSuper)) return EnumUse::kOther;
  if (call.operands.size() == 2) {
    return name == "append" && symbols[method.holder] == "Ljava/lang/StringBuilder;" &&
                   symbols.parameters(method.proto)[0] == symbols.common().object
               ? EnumUse::kAppend
               : EnumUse::kOther;
  }
  if (call.operands.size() != 1) return EnumUse::kOther;
  if (call.is(Opcode::kInvokeStatic)) {
    if (name == "valueOf" && method.holder == symbols.common().string) return EnumUse::kText;
    return is_unused && name == "requireNonNull" && symbols[method.holder] == "Ljava/util/Objects;"
               ? EnumUse::kNullCheck
               : EnumUse::kOther;
  }
  if (name == "ordinal") return is_unused ? EnumUse::kNullCheck : EnumUse::kOrdinal;
  if (name == "name" || name == "toString") return EnumUse::kName;
  return is_unused && name == "getClass" ? EnumUse::kNullCheck : EnumUse::kOther;
}

bool is_part_of_boxing(const MethodFacts& method, const EnumTable& enums,
                       const dex::Symbols& symbols) {
  const dex::MethodRef& ref = symbols[method.id()];
  const PlainEnum* own = enums.get(ref.holder);
  if (own == nullptr) return false;
  const std::string_view name = symbols[ref.name];
  const std::span<const TypeId> parameters = symbols.parameters(ref.proto);
  if (name.starts_with('<')) return true;
  if (enums.get(symbols[ref.proto].return_type) != own) return false;
  return name == "values" ? parameters.empty()
                          : name == "valueOf" && parameters.size() == 1 &&
                                parameters[0] == symbols.common().string;
}

bool mentions_enum(const MethodFacts& method, const EnumTable& enums, const dex::Symbols& symbols) {
  const auto is_listed = [&](TypeId type) { return enums.get(type) != nullptr; };
  const auto has_one = [&](dex::MethodId id) {
    const dex::MethodRef& ref = symbols[id];
    return is_listed(ref.holder) || is_listed(symbols[ref.proto].return_type) ||
           std::ranges::any_of(symbols.parameters(ref.proto), is_listed);
  };
  return has_one(method.id()) ||
         std::ranges::any_of(method.code->references, [&](const Reference& each) {
           if (each.is_call()) return has_one(each.method());
           if (each.is_type()) return is_listed(each.type());
           return each.is_field() && (is_listed(symbols[each.field()].holder) ||
                                      is_listed(symbols[each.field()].type));
         });
}

EnumValues::EnumValues(const World& world, const EnumTable& enums, ir::Function& function)
    : world_(world), enums_(enums), function_(function), types_(function.values.size()) {
  std::vector<ValueId> work;
  const auto set = [&](ValueId id, TypeId type) {
    if (type == TypeId::kNone || types_[id] != TypeId::kNone) return;
    types_[id] = type;
    work.push_back(id);
  };
  for (ValueId id = 0; id < types_.size(); ++id) {
    const Instruction& in = function[id];
    if (in.kind == ir::Kind::kReference && in.op != Op::kConstant && in.op != Op::kPhi)
      set(id, if_listed(in.type));
  }
  const ir::Uses uses(function);
  while (!work.empty()) {
    const ValueId id = work.back();
    work.pop_back();
    for (const ValueId user : uses[id]) {
      if (function[user].op == Op::kPhi) set(user, types_[id]);
      if (function[user].is(Opcode::kAgetObject)) set(user, element_of(id));
    }
  }
}

TypeId EnumValues::element_of(ValueId array) const {
  const PlainEnum* own = enums_.get((*this)[array]);
  return own == nullptr ? TypeId::kNone : own->facts->own->type();
}

TypeId EnumValues::wanted(ValueId user, size_t operand) const {
  const Instruction& in = function_[user];
  const TypeId given = (*this)[in.operands[operand]];
  if (in.op == Op::kPhi) return (*this)[user];
  if (in.op == Op::kIf) {
    const TypeId first = (*this)[in.operands.front()];
    return first != TypeId::kNone ? first : (*this)[in.operands.back()];
  }
  if (is_call(in)) return wanted_by_call(in, operand);
  if (is_field_access(in)) {
    const dex::FieldRef& field = world_.symbols[field_of(in)];
    if (!is_field_write(in)) return if_listed(field.holder);
    return operand == 0 ? if_listed(field.type) : TypeId::kNone;
  }
  switch (in.opcode) {
    case Opcode::kReturnObject: return if_listed(function_.return_type());
    case Opcode::kAputObject: return operand == 0 ? element_of(in.operands[1]) : given;
    case Opcode::kAgetObject:
    case Opcode::kArrayLength: return given;
    default: return TypeId::kNone;
  }
}

TypeId EnumValues::wanted_by_call(const Instruction& call, size_t operand) const {
  dex::Symbols& symbols = world_.symbols;
  const TypeId given = (*this)[call.operands[operand]];
  const MethodFacts* target = world_[world_.resolved(method_of(call))];
  if (target == nullptr) {
    if (given == TypeId::kNone || symbols[given][0] == '[') return TypeId::kNone;
    const EnumUse use = use_by(call, symbols);
    const bool needs_text = use == EnumUse::kAppend || use == EnumUse::kText ||
                            symbols[symbols[method_of(call)].name] == "toString";
    const bool has_own_text =
        world_[symbols.method(symbols[given], "toString", "()Ljava/lang/String;")] != nullptr;
    return use == EnumUse::kOther || (needs_text && has_own_text) ? TypeId::kNone : given;
  }
  const std::span<const TypeId> parameters = symbols.parameters(symbols[target->id()].proto);
  const size_t first = call.operands.size() - parameters.size();
  return if_listed(operand < first ? target->holder->type() : parameters[operand - first]);
}

}  // namespace dexlab::shrink
