// Below API 35, every mention of java.lang.Record becomes one of the class that D8 puts in its
// place, so that the output of both compilers links.
#include "desugar/bootstrap.h"
#include "desugar/helpers.h"
#include "desugar/passes.h"

namespace dexlab::desugar {
namespace {

constexpr std::string_view kRecord = "Ljava/lang/Record;";

bool may_mention_record(const Class& cls) {
  // Few bytes are an R, so this is several times faster than searching for the whole name.
  const std::string_view pool = as_text(cls.constant_pool);
  for (size_t at = 0; (at = pool.find("Record", at)) != std::string_view::npos; ++at) {
    if (pool.substr(0, at).ends_with("java/lang/")) return true;
  }
  return false;
}

class RecordRenamer {
 public:
  explicit RecordRenamer(Context& context) : arena_(context.arena), symbols_(context.symbols) {}

  bool found_any() const { return found_any_; }

  void rename(Class& cls) {
    rename_declaration(cls);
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
    switch (op) {
      case Op::kNew:
      case Op::kNewArray:
      case Op::kMultianewarray:
      case Op::kCheckcast:
      case Op::kInstanceof:
      case Op::kConstClass: return rename(instruction.type);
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
    id = symbols_.field({renamed(holder), name, renamed(type)});
  }

  void rename(MethodId& id) {
    if (id == MethodId::kNone) return;
    const auto [holder, name, proto] = symbols_[id];
    id = symbols_.method({renamed(holder), name, renamed(proto)});
  }

  void rename(ProtoId& id) {
    if (!mentions_record(symbols_, id)) return;
    std::span<const TypeId> parameters = symbols_.parameters(id);
    rename_copy(parameters);
    id = symbols_.proto(renamed(symbols_[id].return_type), parameters);
  }

  void rename(TypeId& id) {
    const std::string_view descriptor = symbols_[id];
    if (!descriptor.ends_with(kRecord)) return;
    const size_t dimensions = descriptor.size() - kRecord.size();
    if (descriptor.find_first_not_of('[') != dimensions) return;
    id = symbols_.type(std::string(dimensions, '[').append(kRecordTag));
    found_any_ = true;
  }

  void rename_in_signature(StringId& id) {
    if (symbols_[id].find(kRecord) == std::string_view::npos) return;
    std::string text(symbols_[id]);
    for (size_t at = 0; (at = text.find(kRecord, at)) != std::string::npos;) {
      text.replace(at, kRecord.size(), kRecordTag);
    }
    id = symbols_.string(text);
    found_any_ = true;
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
  bool found_any_ = false;
};

void add_record_tag(Context& context) {
  dex::Symbols& symbols = context.symbols;
  Class& tag = add_class(context, symbols.type(kRecordTag), Ownership::kGlobal);
  tag.access = dex::kAccPublic | dex::kAccAbstract | dex::kAccSynthetic;
  Emitter code = add_method(context, tag, symbols.method(kRecordTag, "<init>", "()V"),
                            dex::kAccProtected | dex::kAccSynthetic);
  code.load('L', 0);
  code.invoke(Op::kInvokespecial, "Ljava/lang/Object;", "<init>", "()V");
  code.add(Op::kReturn);
}

}  // namespace

bool mentions_record(const dex::Symbols& symbols, ProtoId proto) {
  const auto is_record = [&](TypeId type) { return symbols[type].ends_with(kRecord); };
  return is_record(symbols[proto].return_type) ||
         std::ranges::any_of(symbols.parameters(proto), is_record);
}

void replace_record_type(Context& context) {
  if (!context.gained_record_type && !may_mention_record(context.cls)) return;
  if (context.symbols[context.cls.type] == kRecord) return;
  RecordRenamer renamer(context);
  renamer.rename(context.cls);
  for (const Helper& helper : context.result().helpers) renamer.rename(*helper.cls);
  if (renamer.found_any()) add_record_tag(context);
}

}  // namespace dexlab::desugar
