#include "compiler/desugar/type_renamer.h"

#include "compiler/desugar/site.h"

namespace dexlab::desugar {
namespace {

class TypeRenamer {
 public:
  TypeRenamer(Context& context, FunctionRef<TypeId(TypeId)> new_type,
              FunctionRef<StringId(StringId)> new_signature)
      : arena_(context.arena),
        symbols_(context.symbols),
        new_type_(new_type),
        new_signature_(new_signature) {}

  void rename(Class& cls) {
    rename_declaration(cls);
    rename(cls.type);
    rename(cls.superclass);
    rename(cls.enclosing_method);
    for (classfile::Field& field : cls.fields) {
      rename_declaration(field);
      rename(field.id);
    }
    for (Method& method : cls.methods) rename(method);
  }

 private:
  void rename_declaration(classfile::Declaration& declaration) {
    rename_in_signature(declaration.signature);
    rename_all(declaration.annotations);
  }

  void rename(Method& method) {
    rename_declaration(method);
    rename(method.id);
    for (auto& annotations : method.parameter_annotations) rename_all(annotations);
    rename_copy(method.default_value);
    if (method.body == nullptr) return;
    rename_all(method.body->code);
    for (classfile::LocalVariable& local : method.body->locals) {
      rename(local.type);
      rename_in_signature(local.signature);
    }
  }

  void rename(Instruction& instruction) {
    const Op op = instruction.op;
    if (is_invoke(op)) return rename(instruction.method);
    if (is_field_access(op)) return rename(instruction.field);
    if (has_type_operand(op)) return rename(instruction.type);
    switch (op) {
      case Op::kConstMethodType: return rename(instruction.proto);
      case Op::kConstMethodHandle: return rename(instruction.method_handle);
      case Op::kInvokedynamic: return rename_copy(instruction.dynamic);
      default: return;
    }
  }

  void rename(Dynamic& site) {
    rename(site.proto);
    rename(site.bootstrap);
    rename_copy(site.arguments);
  }

  void rename(Constant& constant) { rename(constant.value); }
  void rename(dex::Annotation& annotation) { rename_copy(annotation.elements); }

  void rename(dex::Value& value) {
    switch (value.type) {
      case dex::ValueType::kType: return rename_bits<TypeId>(value);
      case dex::ValueType::kMethodType: return rename_bits<ProtoId>(value);
      case dex::ValueType::kMethodHandle: return rename_bits<dex::MethodHandleId>(value);
      default: return rename_copy(value.items);
    }
  }

  void rename(dex::MethodHandleId& id) {
    dex::MethodHandle handle = symbols_[id];
    handle.member = dex::is_field_accessor(handle.kind) ? raw(renamed(FieldId{handle.member}))
                                                        : raw(renamed(MethodId{handle.member}));
    id = symbols_.method_handle(handle);
  }

  void rename(FieldId& id) {
    const auto [holder, name, type] = symbols_[id];
    const dex::FieldRef field{renamed(holder), name, renamed(type)};
    if (field.holder != holder || field.type != type) id = symbols_.field(field);
  }

  void rename(MethodId& id) {
    if (id == MethodId::kNone) return;
    const auto [holder, name, proto] = symbols_[id];
    const MethodRef method{renamed(holder), name, renamed(proto)};
    if (method.holder != holder || method.proto != proto) id = symbols_.method(method);
  }

  void rename(ProtoId& id) {
    const auto stays = [&](TypeId type) { return renamed(type) == type; };
    std::span<const TypeId> parameters = symbols_.parameters(id);
    if (stays(symbols_[id].return_type) && std::ranges::all_of(parameters, stays)) return;
    rename_copy(parameters);
    id = symbols_.proto(renamed(symbols_[id].return_type), parameters);
  }

  void rename(TypeId& id) {
    if (id != TypeId::kNone) id = new_type_(id);
  }

  void rename_in_signature(StringId& id) {
    if (id != StringId::kNone) id = new_signature_(id);
  }

  template <typename T>
  T renamed(T item) {
    rename(item);
    return item;
  }
  template <typename Id>
  void rename_bits(dex::Value& value) {
    value.bits = raw(renamed(Id{static_cast<uint32_t>(value.bits)}));
  }
  template <typename Range>
  void rename_all(const Range& items) {
    for (auto& item : items) rename(item);
  }
  template <typename T>
  void rename_copy(std::span<const T>& items) {
    const std::span<T> copy = arena_.copy(items);
    rename_all(copy);
    items = copy;
  }
  template <typename T>
  void rename_copy(const T*& item) {
    if (item != nullptr) item = arena_.make(renamed(*item));
  }

  Arena& arena_;
  dex::Symbols& symbols_;
  FunctionRef<TypeId(TypeId)> new_type_;
  FunctionRef<StringId(StringId)> new_signature_;
};

}  // namespace

void rename_types(Context& context, Class& cls, FunctionRef<TypeId(TypeId)> new_type,
                  FunctionRef<StringId(StringId)> new_signature) {
  TypeRenamer(context, new_type, new_signature).rename(cls);
}

}  // namespace dexlab::desugar
