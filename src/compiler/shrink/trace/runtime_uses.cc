#include "compiler/shrink/trace/runtime_uses.h"

#include "formats/dex/model/method_descriptors.h"

namespace dexlab::shrink {
namespace {

using classfile::Definition;
using classfile::Detail;
using dex::MethodId;
using dex::TypeId;
using Kind = Fact::Kind;

constexpr std::string_view kSerializable = "Ljava/io/Serializable;";

/// Names and descriptors of what object streams look for in each class.
constexpr std::pair<std::string_view, std::string_view> kSerializationHooks[] = {
    {"writeObject", "(Ljava/io/ObjectOutputStream;)V"},
    {"readObject", "(Ljava/io/ObjectInputStream;)V"},
    {"readObjectNoData", "()V"},
    {"writeReplace", "()Ljava/lang/Object;"},
    {"readResolve", "()Ljava/lang/Object;"},
};

Fact any_serialization(const Trace& trace) {
  return Fact::of(Kind::kSerialization, trace.symbols.type(kSerializable));
}

/// Returns whether the program has the method.
bool keep_method(Trace& trace, TypeId holder, std::string_view name, std::string_view descriptor,
                 const Cause& cause) {
  if (trace.program.own_class(holder) == nullptr) return false;
  const MethodId id = trace.symbols.method(trace.symbols[holder], name, descriptor);
  if (trace.program.own_method(id) == nullptr) return false;
  trace.pin(id, kPinName | kPinShape);
  trace.facts.derive(Kind::kUse, id, cause);
  return true;
}

bool implements(const Trace& trace, TypeId type, std::string_view interface) {
  return trace.program.hierarchy().any_supertype(
      type, Detail::kHeader,
      [&](TypeId each, Definition) { return trace.symbols[each] == interface; });
}

/// The runtime makes the objects of an annotation's type, and matches elements by name.
void trace_annotation_type(Trace& trace, const classfile::Class& cls, const Cause& cause) {
  trace.pin(cls.type, kPinShape);
  trace.facts.derive(Kind::kInstances, cls.type, cause);
  trace.facts.derive(Kind::kAttributes, cls.type, cause);
  for (const classfile::Method& method : cls.methods) {
    if (program::is_virtual(method)) trace.keep_named_member(Item::of(method.id), cause);
  }
}

/// Enum.valueOf, EnumSet and EnumMap call values(). Libraries find a constant's field by the
/// constant's name, which the output has as a string in any case.
void trace_enum(Trace& trace, const classfile::Class& cls, const Cause& cause) {
  const std::string descriptor = "()[" + std::string(trace.symbols[cls.type]);
  keep_method(trace, cls.type, "values", descriptor, cause);
  for (const classfile::Field& field : cls.fields) {
    if (field.is(dex::kAccEnum)) trace.pin(field.id, kPinName);
  }
}

void keep_serial_constructor(Trace& trace, TypeId type, const Cause& cause) {
  const bool is_external = implements(trace, type, "Ljava/io/Externalizable;");
  trace.program.hierarchy().any_superclass(type, Detail::kHeader, [&](TypeId each, Definition) {
    if (!is_external && implements(trace, each, kSerializable)) return false;
    keep_method(trace, each, "<init>", "()V", cause);
    trace.package_mates.emplace_back(type, each);
    return true;
  });
}

}  // namespace

void trace_services(Trace& trace, std::span<const Service> services) {
  const Cause always{Why::kService, Fact::numbered(Kind::kRule, Fact::kNoRule)};
  for (const Service& service : services) {
    const Fact asked = Fact::of(Kind::kClassObject, service.type);
    // The platform loads its own services, such as file systems and database drivers.
    const bool is_of_platform = trace.symbols[service.type].starts_with("Ljava/");
    for (const TypeId provider : service.providers) {
      if (!trace.program.is_input(provider)) continue;
      const MethodId constructor = trace.symbols.method(trace.symbols[provider], "<init>", "()V");
      trace.pin(provider, kPinShape);
      trace.pin(constructor, kPinShape);
      for (const Fact& fact :
           {Fact::of(Kind::kInstances, provider), Fact::of(Kind::kUse, constructor)}) {
        if (is_of_platform) {
          trace.facts.derive(fact, always);
        } else {
          trace.facts.derive_when(fact, {Why::kService, asked, asked});
        }
      }
    }
  }
}

void trace_runtime_uses(Trace& trace, ProgramClass& own) {
  const classfile::Class& cls = *own.cls;
  const dex::Symbols& symbols = trace.symbols;
  const Cause cause{Why::kRuntime, Fact::of(Kind::kLive, cls.type)};
  if (cls.is(dex::kAccAnnotation)) return trace_annotation_type(trace, cls, cause);
  if (cls.is(dex::kAccEnum)) return trace_enum(trace, cls, cause);
  const auto is_serializable = [&](TypeId type) { return symbols[type] == kSerializable; };
  if (!cls.is_interface() && std::ranges::any_of(trace.program.supertypes(own), is_serializable)) {
    trace.facts.derive_when(Fact::of(Kind::kSerialization, cls.type),
                            {Why::kSame, cause.premise, any_serialization(trace)});
  }
}

void trace_serialized_class(Trace& trace, TypeId type) {
  const ProgramClass* own = trace.program.own_class(type);
  if (own == nullptr) return;
  const classfile::Class& cls = *own->cls;
  const dex::Symbols& symbols = trace.symbols;
  const Cause cause{Why::kRuntime, Fact::of(Kind::kSerialization, type)};
  trace.pin(type, kPinShape);
  // An object may come from a stream alone.
  if (!cls.is(dex::kAccAbstract)) {
    trace.facts.derive(Kind::kInstances, type, cause);
    keep_serial_constructor(trace, type, cause);
  }
  if (cls.is_record) trace.facts.derive(Kind::kAttributes, type, cause);

  // Two of the hooks may be inherited, even from a class that is not serializable.
  bool has_hooks = false;
  trace.program.hierarchy().any_superclass(type, Detail::kHeader, [&](TypeId each, Definition) {
    for (const auto& [name, descriptor] : kSerializationHooks) {
      if (!keep_method(trace, each, name, descriptor, cause)) continue;
      has_hooks |= each == type && descriptor.ends_with("Stream;)V");
      trace.package_mates.emplace_back(type, each);
    }
    return false;
  });

  // A class that declares its version promises to read what other builds of it wrote.
  bool has_version = false;
  for (const classfile::Field& field : cls.fields) {
    const std::string_view name = symbols[symbols[field.id].name];
    if (name != "serialVersionUID" && name != "serialPersistentFields") continue;
    trace.keep_named_member(Item::of(field.id), cause);
    has_version |= !field.is(dex::kAccSynthetic);
  }
  if (has_version) trace.pin(type, kPinName | kPinPackage);
  for (const classfile::Field& field : cls.fields) {
    if (field.is(dex::kAccStatic | dex::kAccTransient)) continue;
    trace.pin(field.id, kPinShape);
    if (has_version || has_hooks) trace.keep_named_member(Item::of(field.id), cause);
  }
}

void note_library_use(Trace& trace, const Fact& use) {
  const dex::Symbols& symbols = trace.symbols;
  bool serializes = false;
  if (use.item.kind == Item::Kind::kClass) {
    const std::string_view name = symbols[use.item.type()];
    serializes = name == "Ljava/io/ObjectOutputStream;" || name == "Ljava/io/ObjectInputStream;";
  } else if (const dex::MethodRef& method = symbols[use.item.method()];
             symbols[method.holder].starts_with("Landroid/")) {
    // As in Bundle.putSerializable and Parcel.writeValue.
    serializes =
        dex::descriptor_of(symbols, method.proto).find(kSerializable) != std::string::npos ||
        (symbols[method.holder] == "Landroid/os/Parcel;" &&
         symbols[method.name].ends_with("Value"));
  }
  if (serializes) trace.facts.derive(any_serialization(trace), {Why::kSame, use});
}

void trace_extended_class(Trace& trace, const ProgramClass& own, const Cause& cause) {
  trace.pin(own.type(), kPinName | kPinPackage | kPinShape);
  trace.facts.derive(Kind::kInstances, own.type(), cause);
  const auto keep = [&](const auto& member) {
    if (!member.is(dex::kAccPrivate)) trace.keep_named_member(Item::of(member.id), cause);
  };
  std::ranges::for_each(own.cls->fields, keep);
  std::ranges::for_each(own.cls->methods, keep);
}

/// Native code is found by a symbol made of these names, and may create what it returns.
void trace_native_method(Trace& trace, MethodId method) {
  const auto [holder, name, proto] = trace.symbols[method];
  trace.pin(method, kPinName | kPinShape);
  trace.pin(holder, kPinName | kPinPackage | kPinShape);
  const auto pin_class = [&](TypeId type) {
    const TypeId cls = trace.class_of(type);
    if (trace.program.is_input(cls)) trace.pin(cls, kPinName | kPinPackage | kPinShape);
    return cls;
  };
  std::ranges::for_each(trace.symbols.parameters(proto), pin_class);
  const TypeId result = pin_class(trace.symbols[proto].return_type);
  if (trace.program.is_input(result)) {
    trace.facts.derive(Kind::kInstances, result, {Why::kNamed, Fact::of(Kind::kCode, method)});
  }
}

}  // namespace dexlab::shrink
