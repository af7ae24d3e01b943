#include "compiler/shrink/optimize/enums/unboxable.h"

#include "compiler/shrink/optimize/classes/mergeable.h"

namespace dexlab::shrink {
namespace {

using dex::TypeId;
using Kind = Reference::Kind;

class Examiner {
 public:
  explicit Examiner(World& world) : world_(world), symbols_(world.symbols) {}

  std::vector<PlainEnum> run() {
    std::vector<PlainEnum> found;
    for (ClassFacts& each : world_.classes) {
      std::optional<PlainEnum> plain = is_free(each) ? read_plain_enum(world_, each) : std::nullopt;
      if (plain) found.push_back(std::move(*plain));
    }
    if (found.empty()) return found;
    enums_ = table_of(found, symbols_);
    for (const FieldFacts& each : world_.fields) check_field(each);
    for (const MethodFacts& each : world_.methods) check_method(each);
    check_code();
    std::erase_if(found, [&](const PlainEnum& each) {
      return is_refused_.get(each.facts->own->type()) != 0;
    });
    return found;
  }

 private:
  bool is_free(const ClassFacts& facts) const {
    const classfile::Class& cls = *facts.own->cls;
    return cls.is(dex::kAccEnum) && cls.is(dex::kAccPublic) && facts.is_portable &&
           world_.trace.pins.get(Item::of(cls.type)) == 0 && cls.annotations.empty() &&
           cls.inner_classes.empty() && world_.switches.allows(Pass::kUnboxEnums, cls.type);
  }

  void refuse(TypeId type) { is_refused_[world_.trace.class_of(type)] = 1; }
  void refuse(dex::ProtoId proto) {
    for_each_class_in(world_, proto, [&](TypeId type) { is_refused_[type] = 1; });
  }
  /// An array of arrays is not followed.
  void refuse_unless_listed(TypeId type) {
    if (enums_.get(type) == nullptr && symbols_[type].starts_with("[[")) refuse(type);
  }

  void check_field(const FieldFacts& facts) {
    const dex::FieldRef& field = symbols_[facts.field->id];
    refuse_unless_listed(field.type);
    if (facts.is_open) refuse(field.holder);
    if (facts.is_open) refuse(field.type);
  }

  /// A rule may keep values() and valueOf(), but without the class no reflection can find them.
  void check_method(const MethodFacts& facts) {
    const dex::MethodRef& method = symbols_[facts.id()];
    if (is_part_of_boxing(facts, enums_, symbols_)) {
      if (symbols_[method.name] == "values" && !copies_all_constants(facts)) refuse(method.holder);
      return;
    }
    refuse_unless_listed(symbols_[method.proto].return_type);
    for (const TypeId type : symbols_.parameters(method.proto)) refuse_unless_listed(type);
    if (facts.is_pinned) refuse(method.proto);
    if (enums_.get(method.holder) != nullptr &&
        (facts.is_pinned || facts.code == nullptr || !facts.method->parameter_annotations.empty()))
      refuse(method.holder);
    if (method.name != symbols_.common().init) return;
    const dex::ProtoId proto = unboxed(method.proto, enums_, symbols_);
    const auto [other, is_new] = constructors_.try_emplace({method.holder, proto}, method.proto);
    if (is_new) return;
    refuse(method.proto);
    refuse(other->second);
  }

  bool copies_all_constants(const MethodFacts& values) const {
    return values.code != nullptr &&
           std::ranges::all_of(values.code->references, [&](const Reference& each) {
             if (each.is_call()) return symbols_[symbols_[each.method()].name] == "clone";
             return each.kind == Kind::kCast ||
                    (each.kind == Kind::kRead &&
                     each.field() == enums_.get(values.holder->type())->all_constants);
           });
  }

  /// The classes that cannot be unboxed because of this reference.
  void check_reference(const Reference& use, std::vector<TypeId>& refused) const {
    if (use.is_type()) {
      if (use.kind != Kind::kNewArray || enums_.get(use.type()) == nullptr)
        refused.push_back(use.type());
    } else if (use.is_field()) {
      const dex::FieldRef& field = symbols_[use.field()];
      const PlainEnum* holder = enums_.get(field.holder);
      if (world_[world_.resolved(use.field())] == nullptr) refused.push_back(field.type);
      if (holder != nullptr && (use.kind == Kind::kWrite || world_[use.field()] == nullptr ||
                                use.field() == holder->all_constants))
        refused.push_back(field.holder);
    } else if (use.is_call()) {
      const dex::MethodRef& method = symbols_[use.method()];
      const MethodFacts* target = world_[world_.resolved(use.method())];
      if (target == nullptr ||
          target->method->is(dex::kAccStatic) != (use.kind == Kind::kStaticCall)) {
        for_each_class_in(world_, method.proto, [&](TypeId type) { refused.push_back(type); });
        if (target != nullptr || use.kind == Kind::kStaticCall) refused.push_back(method.holder);
      } else if (is_part_of_boxing(*target, enums_, symbols_) &&
                 symbols_[method.name] != "values") {
        refused.push_back(method.holder);
      }
    }
  }

  /// The call would go on naming a method that the class no longer inherits.
  bool calls_library_on_null(const ir::Instruction& in, const EnumValues& values) const {
    return is_call(in) && !in.operands.empty() && values[in.operands[0]] == TypeId::kNone &&
           world_[world_.resolved(method_of(in))] == nullptr;
  }

  void check_code() {
    std::vector<std::vector<TypeId>> refusals(world_.methods.size());
    world_.edit_code(
        "Follow enums",
        [&](const MethodFacts& each) {
          if (is_part_of_boxing(each, enums_, symbols_)) return false;
          for (const Reference& use : each.code->references)
            check_reference(use, refusals[&each - world_.methods.data()]);
          return mentions_enum(each, enums_, symbols_);
        },
        [&](MethodFacts& each, ir::Function& function, Arena&) {
          std::vector<TypeId>& refused = refusals[&each - world_.methods.data()];
          const EnumValues values(world_, enums_, function);
          for (ValueId id = 0; id < function.values.size(); ++id) {
            if (each.code->is_debug) refused.push_back(values[id]);
            if (calls_library_on_null(function[id], values))
              refused.push_back(symbols_[method_of(function[id])].holder);
            for (size_t i = 0; i < function[id].operands.size(); ++i) {
              const ValueId operand = function[id].operands[i];
              const TypeId wanted = values.wanted(id, i);
              if (each.code->is_debug ||
                  (wanted != values[operand] && function[operand].op != ir::Op::kConstant))
                refused.insert(refused.end(), {wanted, values[operand]});
            }
          }
          return false;
        });
    for (const std::vector<TypeId>& types : refusals) {
      for (const TypeId type : types) {
        if (type != TypeId::kNone) refuse(type);
      }
    }
  }

  World& world_;
  dex::Symbols& symbols_;
  EnumTable enums_;
  IdTable<TypeId, uint8_t> is_refused_;
  /// By class and new prototype, to find those that would become one.
  std::map<std::pair<TypeId, dex::ProtoId>, dex::ProtoId> constructors_;
};

}  // namespace

std::vector<PlainEnum> find_unboxable_enums(World& world) { return Examiner(world).run(); }

EnumTable table_of(std::span<const PlainEnum> enums, dex::Symbols& symbols) {
  EnumTable table;
  for (const PlainEnum& each : enums) {
    const TypeId type = each.facts->own->type();
    table[type] = &each;
    table[symbols.type("[" + std::string(symbols[type]))] = &each;
  }
  return table;
}

TypeId unboxed(TypeId type, const EnumTable& enums, dex::Symbols& symbols) {
  if (enums.get(type) == nullptr) return type;
  return symbols.type(symbols[type][0] == '[' ? "[I" : "I");
}

dex::ProtoId unboxed(dex::ProtoId proto, const EnumTable& enums, dex::Symbols& symbols) {
  const auto is_listed = [&](TypeId type) { return enums.get(type) != nullptr; };
  const TypeId result = symbols[proto].return_type;
  if (!is_listed(result) && std::ranges::none_of(symbols.parameters(proto), is_listed))
    return proto;
  std::vector<TypeId> parameters;
  for (const TypeId type : symbols.parameters(proto))
    parameters.push_back(unboxed(type, enums, symbols));
  return symbols.proto(unboxed(result, enums, symbols), parameters);
}

}  // namespace dexlab::shrink
