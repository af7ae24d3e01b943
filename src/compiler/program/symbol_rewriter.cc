#include "compiler/program/symbol_rewriter.h"

#include <tsl/robin_map.h>

#include "compiler/program/generic_signatures.h"
#include "formats/dex/model/descriptors.h"

namespace dexlab::program {
namespace {

using classfile::Dynamic;
using classfile::Op;
using dex::FieldId;
using dex::MethodId;
using dex::ProtoId;
using dex::StringId;
using dex::TypeId;
using dex::Value;
using dex::ValueType;

class SymbolRewriter {
 public:
  SymbolRewriter(TypeId owner, SymbolMap& map, dex::Symbols& symbols, Arena& arena)
      : owner_(owner), map_(map), symbols_(symbols), arena_(arena) {}

  bool rewrite_class(classfile::Class& cls) {
    rewrite_declaration(cls);
    rewrite(cls.type);
    rewrite(cls.superclass);
    rewrite(cls.interfaces);
    for (classfile::Field& field : cls.fields) {
      rewrite_declaration(field);
      rewrite(field.id);
    }
    for (classfile::Method& method : cls.methods) rewrite(method);
    rewrite(cls.inner_classes);
    rewrite(cls.enclosing_class);
    rewrite(cls.enclosing_method);
    // The two must agree, and the method may have moved to another class.
    if (cls.enclosing_method != MethodId::kNone) {
      replace(cls.enclosing_class, symbols_[cls.enclosing_method].holder);
    }
    rewrite(cls.permitted_subclasses);
    rewrite(cls.record_components);
    rewrite(cls.nest_host);
    rewrite(cls.nest_members);
    return changes_ != 0;
  }

  Value rewritten(Value value) {
    rewrite(value);
    return value;
  }

 private:
  void rewrite_declaration(classfile::Declaration& declaration) {
    rewrite_in_signature(declaration.signature);
    rewrite(declaration.annotations);
  }

  void rewrite(classfile::InnerClass& entry) {
    const TypeId old_type = entry.inner;
    rewrite(entry.inner);
    rewrite(entry.outer);
    if (entry.inner != old_type && entry.name != StringId::kNone) {
      replace(entry.name, symbols_.string(simple_name_of(entry)));
    }
  }

  /// The name that a renamed inner class would have in source.
  std::string_view simple_name_of(const classfile::InnerClass& entry) const {
    if (entry.outer != TypeId::kNone) {
      const std::string_view name = name_within(symbols_[entry.outer], symbols_[entry.inner]);
      if (!name.empty()) return name;
    }
    const std::string_view name = dex::internal_name(symbols_[entry.inner]);
    // A local class has a number before its name, as in Outer$1Local.
    if (name.ends_with(symbols_[entry.name])) return symbols_[entry.name];
    return name.substr(name.rfind('/') + 1);
  }

  /// A component has the name and type of its field.
  void rewrite(classfile::RecordComponent& component) {
    rewrite_declaration(component);
    const dex::FieldRef& field =
        symbols_[mapped(symbols_.field({owner_, component.name, component.type}))];
    replace(component.name, field.name);
    replace(component.type, field.type);
  }

  void rewrite(classfile::Method& method) {
    rewrite_declaration(method);
    rewrite(method.id);
    rewrite(method.exceptions);
    rewrite(method.parameter_annotations);
    rewrite_pointee(method.default_value);
    if (method.body == nullptr) return;
    for (classfile::Instruction& instruction : method.body->code) rewrite(instruction);
    rewrite(method.body->exception_ranges);
    rewrite(method.body->locals);
  }

  void rewrite(classfile::ExceptionRange& range) { rewrite(range.type); }

  void rewrite(classfile::LocalVariable& local) {
    rewrite(local.type);
    rewrite_in_signature(local.signature);
  }

  void rewrite(classfile::Instruction& instruction) {
    switch (instruction.op) {
      case Op::kGetstatic:
      case Op::kPutstatic:
      case Op::kGetfield:
      case Op::kPutfield: return rewrite(instruction.field);
      case Op::kInvokevirtual:
      case Op::kInvokespecial:
      case Op::kInvokestatic:
      case Op::kInvokeinterface: return rewrite(instruction.method);
      case Op::kNew:
      case Op::kNewArray:
      case Op::kMultianewarray:
      case Op::kCheckcast:
      case Op::kInstanceof:
      case Op::kConstClass: return rewrite(instruction.type);
      case Op::kConstMethodType: return rewrite(instruction.proto);
      case Op::kConstMethodHandle: return rewrite(instruction.method_handle);
      case Op::kInvokedynamic:
      case Op::kConstDynamic: return rewrite_shared(instruction.dynamic);
      default: return;
    }
  }

  /// A dynamic constant is computed once for all its uses, so they must go on sharing one object.
  void rewrite_shared(const Dynamic*& dynamic) {
    if (const auto known = dynamics_.find(dynamic); known != dynamics_.end()) {
      return replace(dynamic, known->second);
    }
    const Dynamic* original = dynamic;
    rewrite_pointee(dynamic);
    dynamics_.emplace(original, dynamic);
  }

  void rewrite(Dynamic& dynamic) {
    if (const MethodId implemented = method_of_lambda(dynamic); implemented != MethodId::kNone) {
      replace(dynamic.name, symbols_[map_.method(implemented)].name);
    }
    rewrite(dynamic.proto);
    rewrite(dynamic.type);
    rewrite(dynamic.bootstrap);
    rewrite(dynamic.arguments);
  }

  /// The call site of a lambda names its interface's method in three separate parts.
  MethodId method_of_lambda(const Dynamic& site) {
    if (site.proto == ProtoId::kNone || site.arguments.empty() ||
        site.arguments[0].value.type != ValueType::kMethodType) {
      return MethodId::kNone;
    }
    const auto [kind, member] = symbols_[id_in<dex::MethodHandleId>(site.bootstrap.value)];
    if (dex::is_field_accessor(kind) ||
        symbols_[symbols_[MethodId{member}].holder] != "Ljava/lang/invoke/LambdaMetafactory;") {
      return MethodId::kNone;
    }
    return symbols_.method(
        {symbols_[site.proto].return_type, site.name, id_in<ProtoId>(site.arguments[0].value)});
  }

  void rewrite(classfile::Constant& constant) {
    if (constant.dynamic != nullptr) return rewrite_shared(constant.dynamic);
    rewrite(constant.value);
  }

  void rewrite(dex::Annotation& annotation) {
    rewrite_elements(annotation.type, annotation.elements);
    rewrite(annotation.type);
  }

  void rewrite_elements(TypeId annotation, std::span<const Value>& elements) {
    rewrite(elements);
    const auto new_name = [&](const Value& each) { return map_.element(annotation, each.name); };
    const auto keeps_name = [&](const Value& each) { return new_name(each) == each.name; };
    if (std::ranges::all_of(elements, keeps_name)) return;
    const std::span<Value> renamed = arena_.copy(elements);
    for (Value& element : renamed) replace(element.name, new_name(element));
    std::ranges::sort(
        renamed, [&](const Value& a, const Value& b) { return symbols_.less(a.name, b.name); });
    elements = renamed;
  }

  void rewrite(Value& value) {
    switch (value.type) {
      case ValueType::kType: return rewrite_id_in<TypeId>(value);
      case ValueType::kField:
      case ValueType::kEnum: return rewrite_id_in<FieldId>(value);
      case ValueType::kMethod: return rewrite_id_in<MethodId>(value);
      case ValueType::kMethodType: return rewrite_id_in<ProtoId>(value);
      case ValueType::kMethodHandle: return rewrite_id_in<dex::MethodHandleId>(value);
      case ValueType::kArray: return rewrite(value.items);
      case ValueType::kAnnotation:
        rewrite_elements(id_in<TypeId>(value), value.items);
        return rewrite_id_in<TypeId>(value);
      default: return;
    }
  }

  void rewrite(dex::MethodHandleId& id) {
    const auto [kind, member] = symbols_[id];
    const uint32_t new_member =
        dex::is_field_accessor(kind) ? raw(mapped(FieldId{member})) : raw(mapped(MethodId{member}));
    if (new_member != member) replace(id, symbols_.method_handle({kind, new_member}));
  }

  void rewrite(FieldId& id) {
    if (map_.affects_field(id)) replace(id, mapped(id));
  }
  void rewrite(MethodId& id) {
    if (id != MethodId::kNone && map_.affects_method(id)) replace(id, mapped(id));
  }
  void rewrite(ProtoId& id) {
    if (id != ProtoId::kNone) replace(id, mapped(id));
  }
  void rewrite(TypeId& id) {
    if (id != TypeId::kNone && map_.affects_type(id)) replace(id, mapped(id));
  }

  void rewrite_in_signature(StringId& id) {
    if (id == StringId::kNone || !map_.affects_signature(symbols_[id])) return;
    replace(id, rewrite_signature(id, symbols_, [&](TypeId type) { return map_.type(type); }));
  }

  FieldId mapped(FieldId id) {
    id = map_.field(id);
    const dex::FieldRef& field = symbols_[id];
    const dex::FieldRef retyped{mapped(field.holder), field.name, mapped(field.type)};
    return retyped == field ? id : symbols_.field(retyped);
  }

  MethodId mapped(MethodId id) {
    id = map_.method(id);
    const dex::MethodRef& method = symbols_[id];
    const dex::MethodRef retyped{mapped(method.holder), method.name, mapped(method.proto)};
    return retyped == method ? id : symbols_.method(retyped);
  }

  ProtoId mapped(ProtoId id) {
    const auto stays = [&](TypeId type) { return mapped(type) == type; };
    const TypeId result = symbols_[id].return_type;
    if (stays(result) && std::ranges::all_of(symbols_.parameters(id), stays)) return id;
    const std::span<TypeId> parameters = arena_.copy(symbols_.parameters(id));
    for (TypeId& parameter : parameters) parameter = mapped(parameter);
    return symbols_.proto(mapped(result), parameters);
  }

  TypeId mapped(TypeId id) {
    const std::string_view descriptor = symbols_[id];
    if (descriptor.front() == 'L') return map_.type(id);
    return descriptor.back() == ';' ? mapped_array(id) : id;
  }

  TypeId mapped_array(TypeId id) {
    const size_t dimensions = symbols_[id].find('L');
    const TypeId element = symbols_.type(symbols_[id].substr(dimensions));
    const TypeId new_element = map_.type(element);
    if (new_element == element) return id;
    return symbols_.type(std::string(dimensions, '[').append(symbols_[new_element]));
  }

  template <typename T>
  void replace(T& place, T value) {
    if (place == value) return;
    place = value;
    ++changes_;
  }

  template <typename Id>
  static Id id_in(const Value& value) {
    return Id{static_cast<uint32_t>(value.bits)};
  }

  template <typename Id>
  void rewrite_id_in(Value& value) {
    Id id = id_in<Id>(value);
    rewrite(id);
    value.bits = raw(id);
  }

  /// Whether the item changed.
  template <typename T>
  bool try_rewrite(T& item) {
    const size_t before = changes_;
    rewrite(item);
    return changes_ != before;
  }

  /// A rewritten copy of the list, or an empty one if no item changes.
  template <typename T>
  std::span<T> changed_copy(std::span<const T> items) {
    std::span<T> copy;
    for (size_t i = 0; i < items.size(); ++i) {
      T item = items[i];
      if (!try_rewrite(item)) continue;
      if (copy.empty()) copy = arena_.copy(items);
      copy[i] = item;
    }
    return copy;
  }

  template <typename T>
  void rewrite(std::span<const T>& items) {
    if (items.empty()) return;
    if (const std::span<T> copy = changed_copy(items); !copy.empty()) items = copy;
  }

  template <typename T>
  void rewrite(ArenaVector<T>& items) {
    if (items.empty()) return;
    if (const std::span<T> copy = changed_copy<T>(items.span()); !copy.empty()) {
      items = ArenaVector(copy);
    }
  }

  template <typename T>
  void rewrite_pointee(const T*& pointer) {
    if (pointer == nullptr) return;
    if (T item = *pointer; try_rewrite(item)) pointer = arena_.make(item);
  }

  /// The class's type before the rewriting.
  TypeId owner_;
  SymbolMap& map_;
  dex::Symbols& symbols_;
  Arena& arena_;
  size_t changes_ = 0;
  tsl::robin_map<const Dynamic*, const Dynamic*> dynamics_;
};

}  // namespace

bool rewrite_symbols(classfile::Class& cls, SymbolMap& map, dex::Symbols& symbols, Arena& arena) {
  return SymbolRewriter(cls.type, map, symbols, arena).rewrite_class(cls);
}

Value rewrite_value(Value value, SymbolMap& map, dex::Symbols& symbols, Arena& arena) {
  return SymbolRewriter(TypeId::kNone, map, symbols, arena).rewritten(value);
}

}  // namespace dexlab::program
