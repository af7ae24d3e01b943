#include "compiler/shrink/trace/references.h"

#include "formats/keep_rules/configuration.h"

namespace dexlab::shrink {
namespace {

using classfile::Op;
using dex::FieldId;
using dex::MethodId;
using dex::TypeId;
using dex::ValueType;
using Kind = Fact::Kind;

void trace_class_object(Trace& trace, TypeId type, const Cause& cause) {
  const TypeId cls = trace.class_of(type);
  if (cls != TypeId::kNone) trace.facts.derive(Kind::kClassObject, cls, cause);
}

void trace_handle(Trace& trace, dex::MethodHandleId id, const Fact& premise) {
  using dex::MethodHandleKind;
  const auto [kind, member] = trace.symbols[id];
  const Cause cause{Why::kNamed, premise};
  if (dex::is_field_accessor(kind)) return trace.facts.derive(Kind::kUse, FieldId{member}, cause);
  const bool is_virtual =
      kind == MethodHandleKind::kInvokeInstance || kind == MethodHandleKind::kInvokeInterface;
  trace.facts.derive(is_virtual ? Kind::kVirtualCall : Kind::kUse, MethodId{member}, cause);
  if (kind == MethodHandleKind::kInvokeConstructor) {
    trace.facts.derive(Kind::kInstances, trace.symbols[MethodId{member}].holder, cause);
  }
}

/// A bootstrap method gets the site's name as a string, and may look it up in any class at hand.
void trace_call_site(Trace& trace, const classfile::Dynamic& site, TypeId user,
                     const Fact& premise) {
  const dex::Symbols& symbols = trace.symbols;
  const Cause cause{Why::kNamed, premise};
  trace.use_types(site.proto, cause);
  trace_value(trace, site.bootstrap.value, cause);
  std::vector<TypeId> types = {user, symbols[site.proto].return_type};
  std::vector<dex::StringId> names = {site.name};
  std::ranges::copy(symbols.parameters(site.proto), std::back_inserter(types));
  const auto [kind, bootstrap] =
      symbols[static_cast<dex::MethodHandleId>(site.bootstrap.value.bits)];
  if (!dex::is_field_accessor(kind)) types.push_back(symbols[MethodId{bootstrap}].holder);
  for (const classfile::Constant& argument : site.arguments) {
    const dex::Value& value = argument.value;
    trace_value(trace, value, cause);
    if (value.type == ValueType::kType) types.push_back(static_cast<TypeId>(value.bits));
    if (value.type == ValueType::kString) names.push_back(static_cast<dex::StringId>(value.bits));
  }
  for (const TypeId type : types) {
    const ProgramClass* cls = trace.program.own_class(type);
    if (cls == nullptr) continue;
    const auto keep_if_named = [&](const auto& member) {
      if (std::ranges::count(names, symbols[member.id].name) == 0) return;
      trace.keep_named_member(Item::of(member.id), {Why::kReflection, premise});
      trace.package_mates.emplace_back(user, type);
    };
    std::ranges::for_each(cls->cls->methods, keep_if_named);
    std::ranges::for_each(cls->cls->fields, keep_if_named);
  }
}

/// A super call starts at the caller's superclass, whichever class it names.
void trace_super_call(Trace& trace, MethodId reference, TypeId user, const Fact& premise) {
  const dex::MethodRef& ref = trace.symbols[reference];
  if (ref.holder == user || ref.name == trace.symbols.common().init) return;
  const program::FoundMethod selected = trace.program.resolver().select_special(user, ref);
  if (selected && selected.holder.source == classfile::Source::kProgram) {
    trace.facts.derive(Kind::kCode, selected->id, {Why::kCalled, premise});
  }
}

/// ProGuard takes a class that is cast to for one that reflection creates.
void trace_cast(Trace& trace, TypeId type, const Cause& cause) {
  trace.use_type(type, cause);
  if (!trace.rules.is_compatibility_mode) return;
  const ProgramClass* cls = trace.program.own_class(trace.class_of(type));
  if (cls == nullptr) return;
  trace.facts.derive(Kind::kInstances, cls->type(), cause);
  const MethodId constructor = trace.symbols.method(trace.symbols[cls->type()], "<init>", "()V");
  if (trace.program.own_method(constructor) != nullptr) {
    trace.keep_member(Item::of(constructor), cause);
  }
}

}  // namespace

void trace_code(Trace& trace, const classfile::Method& method, const Fact& premise) {
  Facts& facts = trace.facts;
  const TypeId user = trace.symbols[method.id].holder;
  const Cause named{Why::kNamed, premise};
  for (const classfile::Instruction& each : method.body->code) {
    switch (each.op) {
      case Op::kGetstatic:
      case Op::kPutstatic:
      case Op::kGetfield:
      case Op::kPutfield: facts.derive(Kind::kUse, each.field, {Why::kAccessed, premise}); break;
      case Op::kInvokespecial: trace_super_call(trace, each.method, user, premise); [[fallthrough]];
      case Op::kInvokestatic: facts.derive(Kind::kUse, each.method, {Why::kCalled, premise}); break;
      case Op::kInvokevirtual:
      case Op::kInvokeinterface:
        facts.derive(Kind::kVirtualCall, each.method, {Why::kCalled, premise});
        break;
      case Op::kNew:
        facts.derive(Kind::kInstances, each.type, {Why::kInstantiated, premise});
        break;
      case Op::kConstClass: trace_class_object(trace, each.type, named); [[fallthrough]];
      case Op::kCheckcast: trace_cast(trace, each.type, named); break;
      case Op::kNewArray:
      case Op::kMultianewarray:
      case Op::kInstanceof: trace.use_type(each.type, named); break;
      case Op::kConstMethodType: trace.use_types(each.proto, named); break;
      case Op::kConstMethodHandle: trace_handle(trace, each.method_handle, premise); break;
      case Op::kInvokedynamic: trace_call_site(trace, *each.dynamic, user, premise); break;
      default: break;
    }
  }
  for (const classfile::ExceptionRange& range : method.body->exception_ranges) {
    if (range.type != TypeId::kNone) trace.use_type(range.type, named);
  }
}

void trace_value(Trace& trace, const dex::Value& value, const Cause& cause) {
  const auto id = static_cast<uint32_t>(value.bits);
  switch (value.type) {
    case ValueType::kType: return trace_class_object(trace, TypeId{id}, cause);
    case ValueType::kField:
    case ValueType::kEnum: return trace.facts.derive(Kind::kUse, FieldId{id}, cause);
    case ValueType::kMethod: return trace.facts.derive(Kind::kUse, MethodId{id}, cause);
    case ValueType::kMethodType: return trace.use_types(dex::ProtoId{id}, cause);
    case ValueType::kMethodHandle:
      return trace_handle(trace, dex::MethodHandleId{id}, cause.premise);
    case ValueType::kAnnotation: trace.use_type(TypeId{id}, cause); [[fallthrough]];
    case ValueType::kArray:
      for (const dex::Value& item : value.items) trace_value(trace, item, cause);
      return;
    default: return;
  }
}

}  // namespace dexlab::shrink
