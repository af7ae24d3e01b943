#include "compiler/shrink/optimize/classes/changes.h"

namespace dexlab::shrink {

using dex::FieldId;
using dex::MethodId;
using dex::TypeId;

TypeId Changes::type(TypeId type) {
  return classes.get(type) == TypeId::kNone ? type : classes.get(type);
}

FieldId Changes::field(FieldId field) {
  const FieldId changed = fields.get(world_.resolved(field));
  return changed == FieldId::kNone ? field : changed;
}

MethodId Changes::method(MethodId method) {
  const MethodId changed = methods.get(world_.resolved(method));
  return changed == MethodId::kNone ? method : changed;
}

bool Changes::affects(const MethodFacts& user) const {
  const dex::Symbols& symbols = world_.symbols;
  const auto is_changed = [&](TypeId type) {
    return classes.get(world_.trace.class_of(type)) != TypeId::kNone;
  };
  const auto affects_method = [&](MethodId id) {
    const dex::MethodRef& ref = symbols[id];
    return methods.get(world_.resolved(id)) != MethodId::kNone ||
           (changes_classes &&
            (is_changed(ref.holder) || is_changed(symbols[ref.proto].return_type) ||
             std::ranges::any_of(symbols.parameters(ref.proto), is_changed)));
  };
  return affects_method(user.id()) ||
         std::ranges::any_of(user.code->references, [&](const Reference& each) {
           if (each.is_call()) return affects_method(each.method());
           if (each.is_type()) return is_changed(each.type());
           // What method handles and call sites name is pinned.
           return each.is_field() && (fields.get(world_.resolved(each.field())) != FieldId::kNone ||
                                      is_changed(symbols[each.field()].holder) ||
                                      is_changed(symbols[each.field()].type));
         });
}

void Changes::apply(FunctionRef<void(const MethodFacts&, ir::Function&)> edit) {
  world_.edit_code(
      "Rewrite code", [&](const MethodFacts& each) { return affects(each); },
      [&](MethodFacts& each, ir::Function& function, Arena& arena) {
        edit(each, function);
        rewrite_symbols(function, *this, nullptr, arena);
        return true;
      });
  apply_to_classes();
}

void Changes::apply_to_classes() {
  for (MethodFacts& each : world_.methods) {
    if (each.code == nullptr) continue;
    Summary& summary = each.code->summary;
    if (summary.result.kind == Value::Kind::kObject) summary.result = Value::object();
    if (methods.get(each.id()) != MethodId::kNone) summary.returned_operand = -1;
  }
  rewrite_classes();
}

void Changes::rewrite_classes() {
  std::vector<std::pair<MethodId, MethodId>> method_moves;
  std::vector<std::pair<FieldId, FieldId>> field_moves;
  for (const MethodFacts& each : world_.methods)
    method_moves.emplace_back(each.id(), MethodId::kNone);
  for (const FieldFacts& each : world_.fields)
    field_moves.emplace_back(each.field->id, FieldId::kNone);
  world_.program.host().for_each("Rewrite classes", world_.classes.size(),
                                 [&](size_t i, unsigned, Arena& arena) {
                                   classfile::Class& cls = *world_.classes[i].own->cls;
                                   const TypeId type = cls.type;
                                   program::rewrite_symbols(cls, *this, world_.symbols, arena);
                                   cls.type = type;
                                 });
  for (size_t i = 0; i < field_moves.size(); ++i)
    field_moves[i].second = world_.fields[i].field->id;
  for (size_t i = 0; i < method_moves.size(); ++i) {
    MethodFacts& each = world_.methods[i];
    if (is_dropped.get(method_moves[i].first) != 0) {
      world_.program.drop_code(method_moves[i].first);
      each.method->id = MethodId::kNone;
    }
    method_moves[i].second = each.id();
  }
  std::erase_if(method_moves, [](const auto& move) {
    return move.first == move.second || move.second == MethodId::kNone;
  });
  // Where fields have become one, it is known by the name that it has in the class that stays.
  std::erase_if(field_moves, [&](const auto& move) {
    return move.first == move.second || is_shared.get(move.first) != 0;
  });
  world_.program.move_methods(method_moves);
  world_.program.move_fields(field_moves);
  for (ClassFacts& each : world_.classes) {
    each.own->cls->methods.erase_if(
        [](const classfile::Method& method) { return method.id == MethodId::kNone; });
  }
}

MethodId with_int_parameter(MethodId method, dex::Symbols& symbols) {
  const auto [holder, name, proto] = symbols[method];
  std::vector<TypeId> parameters(symbols.parameters(proto).begin(),
                                 symbols.parameters(proto).end());
  parameters.push_back(symbols.type("I"));
  return symbols.method({holder, name, symbols.proto(symbols[proto].return_type, parameters)});
}

ValueId add_int_parameter(ir::Function& function) {
  const ValueId first = first_after_parameters(function);
  function.method = with_int_parameter(function.method, function.symbols);
  return insert_before(function, first,
                       {.op = ir::Op::kParameter,
                        .kind = ir::Kind::kSingle,
                        .literal = function.ins++,
                        .type = function.symbols.type("I")});
}

void add_int_argument(ir::Function& function, ValueId call, int32_t value) {
  ArenaVector<ValueId> operands(function.arena.copy(function[call].operands));
  operands.push_back(function.arena, insert_before(function, call, constant_of('I', value)));
  function[call].operands = operands.span();
}

}  // namespace dexlab::shrink
