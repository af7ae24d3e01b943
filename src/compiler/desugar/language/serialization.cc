// Desugaring must not change how a class is serialized.
#include <tuple>

#include "compiler/desugar/helpers.h"
#include "compiler/desugar/passes.h"
#include "support/platform/digest.h"

namespace dexlab::desugar {
namespace {

constexpr std::string_view kVersionField = "serialVersionUID";

bool is_serializable(Context& context) {
  return context.hierarchy.any_supertype(
      context.cls.type, Detail::kHeader, [&](TypeId type, Definition) {
        const std::string_view name = context.symbols[type];
        return name == "Ljava/io/Serializable;" || name == "Ljava/io/Externalizable;";
      });
}

bool has_version_field(const dex::Symbols& symbols, const Class& cls) {
  return std::ranges::any_of(cls.fields, [&](const classfile::Field& field) {
    return symbols[symbols[field.id].name] == kVersionField;
  });
}

std::string dotted(std::string_view name) {
  std::string text(name);
  std::ranges::replace(text, '/', '.');
  return text;
}

/// The stream that is hashed, in DataOutput's encodings.
class Stream {
 public:
  void number(uint32_t value, int size = 4) {
    while (size-- > 0) bytes_ += static_cast<char>(value >> (8 * size));
  }
  void text(std::string_view value) {
    number(value.size(), 2);
    bytes_ += value;
  }
  void member(std::string_view name, uint32_t access, std::string_view descriptor) {
    text(name);
    number(access);
    text(descriptor);
  }

  uint64_t hash() const { return load<uint64_t>(platform::sha1(as_bytes(bytes_)).data()); }

 private:
  std::string bytes_;
};

void write_header(Stream& stream, const dex::Symbols& symbols, const Class& cls) {
  const auto name_of = [&](TypeId type) { return dotted(dex::internal_name(symbols[type])); };
  const auto row = std::ranges::find(cls.inner_classes, cls.type, &classfile::InnerClass::inner);
  const uint32_t access = row == cls.inner_classes.end() ? cls.access : row->access;
  stream.text(name_of(cls.type));
  stream.number(access & (dex::kAccPublic | dex::kAccFinal | dex::kAccAbstract));
  std::vector<std::string> interfaces;
  for (const TypeId type : cls.interfaces) interfaces.push_back(name_of(type));
  std::ranges::sort(interfaces);
  for (const std::string& name : interfaces) stream.text(name);
}

void write_fields(Stream& stream, const dex::Symbols& symbols, const Class& cls) {
  constexpr uint32_t kModifiers = 0xdf;
  std::vector<classfile::Field> fields(cls.fields.begin(), cls.fields.end());
  const auto name_of = [&](const classfile::Field& field) {
    return symbols[symbols[field.id].name];
  };
  std::ranges::stable_sort(fields, {}, name_of);
  for (const classfile::Field& field : fields) {
    if (field.is(dex::kAccPrivate) && field.is(dex::kAccStatic | dex::kAccTransient)) continue;
    stream.member(name_of(field), field.access & kModifiers, symbols[symbols[field.id].type]);
  }
}

void write_methods(Stream& stream, const dex::Symbols& symbols, const Class& cls) {
  constexpr uint32_t kModifiers = 0xd3f;
  if (initialiser_of(symbols, cls) != nullptr) stream.member("<clinit>", dex::kAccStatic, "()V");
  // Constructors come first.
  std::vector<std::tuple<bool, std::string_view, std::string, uint32_t>> methods;
  for (const Method& method : cls.methods) {
    const MethodRef& ref = symbols[method.id];
    if (method.is(dex::kAccPrivate) || ref.name == symbols.common().clinit) continue;
    std::string descriptor;
    describe(descriptor, symbols, ref.proto);
    methods.emplace_back(ref.name != symbols.common().init, symbols[ref.name], descriptor,
                         method.access & kModifiers);
  }
  std::ranges::sort(methods);
  for (const auto& [is_method, name, descriptor, access] : methods) {
    stream.member(name, access, dotted(descriptor));
  }
}

/// Java Object Serialization Specification, section 4.6.
uint64_t default_serial_version(const dex::Symbols& symbols, const Class& cls) {
  Stream stream;
  write_header(stream, symbols, cls);
  write_fields(stream, symbols, cls);
  write_methods(stream, symbols, cls);
  return stream.hash();
}

/// A record is read through its canonical constructor, which may check or change the components.
void add_read_resolve(Context& context) {
  dex::Symbols& symbols = context.symbols;
  Class& cls = context.cls;
  const MethodId id = symbols.method(symbols[cls.type], "readResolve", "()Ljava/lang/Object;");
  if (context.own_method(id) != nullptr) return;
  Emitter code = add_method(context, cls, id, dex::kAccPrivate | dex::kAccSynthetic);
  ArenaVector<TypeId> types;
  const Label failed = code.attempt(symbols.type("Ljava/lang/Exception;"), [&] {
    code.allocate(cls.type);
    for (const classfile::RecordComponent& component : cls.record_components) {
      code.load('L', 0);
      code.add(Op::kGetfield, symbols.field({cls.type, component.name, component.type}));
      types.push_back(context.arena, component.type);
    }
    const ProtoId canonical = symbols.proto(symbols.type("V"), types.span());
    code.invoke(Op::kInvokespecial, symbols.method({cls.type, symbols.common().init, canonical}));
  });
  code.add(Op::kAreturn);
  code.place(failed);
  code.invoke(Op::kInvokestatic,
              runtime_method(context, "Ldexlab/runtime/Failures;", "invalidObject",
                             "(Ljava/lang/Exception;)Ljava/lang/Exception;"));
  code.add(Op::kAthrow);
}

}  // namespace

void add_serial_version(Context& context, Class& cls, uint64_t version) {
  add_field(context, cls, kVersionField, context.symbols.type("J"),
            dex::kAccPrivate | dex::kAccStatic | dex::kAccFinal | dex::kAccSynthetic);
  cls.fields.back().value =
      context.arena.make(dex::Value{.type = dex::ValueType::kLong, .bits = version});
}

void keep_record_serialization(Context& context) {
  if (!context.cls.is_record || !context.lacks(kRecordsApi) || !is_serializable(context)) return;
  if (!has_version_field(context.symbols, context.cls)) add_serial_version(context, context.cls, 0);
  add_read_resolve(context);
}

uint64_t serial_shape(const Class& cls) {
  uint64_t shape = cls.interfaces.size();
  for (const classfile::Field& field : cls.fields) shape += hash_words(raw(field.id), 0, 1);
  for (const Method& method : cls.methods) {
    if (!method.is(dex::kAccPrivate)) shape += hash_words(raw(method.id), method.access);
  }
  return shape;
}

void keep_serial_version(Context& context, uint64_t original_shape) {
  Class& cls = context.cls;
  // The version of an enum is always zero, and that of a record by default.
  if (cls.is(dex::kAccInterface | dex::kAccEnum) || cls.is_record ||
      serial_shape(cls) == original_shape || has_version_field(context.symbols, cls) ||
      !is_serializable(context)) {
    return;
  }
  const Definition original = context.hierarchy.find(cls.type, Detail::kMembers);
  add_serial_version(context, cls, default_serial_version(context.symbols, *original.cls));
}

}  // namespace dexlab::desugar
