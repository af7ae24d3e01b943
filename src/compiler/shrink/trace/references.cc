#include "compiler/shrink/trace/references.h"

#include "formats/keep_rules/configuration.h"

namespace dexlab::shrink {
namespace {

using dex::FieldId;
using dex::MethodId;
using dex::TypeId;
using dex::ValueType;
using Kind = Fact::Kind;

void trace_class_object(Trace& trace, TypeId type, const Cause& cause) {
  const TypeId cls = trace.class_of(type);
  if (cls != TypeId::kNone) trace.facts.derive(Kind::kClassObject, cls, cause);
}

/// For a class in a constant, which the optimiser does not look into.
void expose_class(Trace& trace, TypeId type, const Cause& cause) {
  trace_class_object(trace, type, cause);
  if (const TypeId cls = trace.class_of(type); cls != TypeId::kNone) trace.pin(cls, kPinShape);
}

/// A method type holds the class objects of its types.
void trace_method_type(Trace& trace, dex::ProtoId proto, const Cause& cause) {
  expose_class(trace, trace.symbols[proto].return_type, cause);
  for (const TypeId type : trace.symbols.parameters(proto)) expose_class(trace, type, cause);
}

/// For a member that is used through a constant, and not by an instruction.
void expose(Trace& trace, Fact use, const Cause& cause) {
  trace.facts.derive(use, cause);
  trace.exposed_references.push_back(use.item);
}

void trace_handle(Trace& trace, dex::MethodHandleId id, const Fact& premise) {
  using dex::MethodHandleKind;
  const auto [kind, member] = trace.symbols[id];
  const Cause cause{Why::kNamed, premise};
  if (dex::is_field_accessor(kind))
    return expose(trace, Fact::of(Kind::kUse, FieldId{member}), cause);
  const bool is_virtual =
      kind == MethodHandleKind::kInvokeInstance || kind == MethodHandleKind::kInvokeInterface;
  expose(trace, Fact::of(is_virtual ? Kind::kVirtualCall : Kind::kUse, MethodId{member}), cause);
  if (kind == MethodHandleKind::kInvokeConstructor) {
    trace.facts.derive(Kind::kInstances, trace.symbols[MethodId{member}].holder, cause);
  }
}

/// A bootstrap method gets the site's name as a string, and may look it up in any class at hand.
void trace_call_site(Trace& trace, const dex::CallSite& site, TypeId user, const Fact& premise) {
  const dex::Symbols& symbols = trace.symbols;
  std::vector<TypeId> types = {user};
  std::vector<dex::StringId> names;
  for (const dex::Value& value : std::span(site.values, site.count)) {
    trace_value(trace, value, {Why::kNamed, premise});
    const auto id = static_cast<uint32_t>(value.bits);
    if (value.type == ValueType::kType) types.push_back(TypeId{id});
    if (value.type == ValueType::kString) names.push_back(dex::StringId{id});
    if (value.type == ValueType::kMethodType) {
      types.push_back(symbols[dex::ProtoId{id}].return_type);
      std::ranges::copy(symbols.parameters(dex::ProtoId{id}), std::back_inserter(types));
    } else if (value.type == ValueType::kMethodHandle) {
      const auto [kind, member] = symbols[dex::MethodHandleId{id}];
      if (!dex::is_field_accessor(kind)) types.push_back(symbols[MethodId{member}].holder);
    }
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
  const program::FoundMethod selected =
      trace.program.resolver().select_special(user, trace.symbols[reference]);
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
  trace.pin(cls->type(), kPinShape);
  trace.facts.derive(Kind::kInstances, cls->type(), cause);
  const MethodId constructor = trace.symbols.method(trace.symbols[cls->type()], "<init>", "()V");
  if (trace.program.own_method(constructor) != nullptr)
    trace.keep_member(Item::of(constructor), cause);
}

}  // namespace

void trace_code(Trace& trace, const Code& code, const Fact& premise) {
  using enum Reference::Kind;
  Facts& facts = trace.facts;
  const TypeId user = trace.symbols[premise.item.method()].holder;
  const Cause named{Why::kNamed, premise};
  for (const Reference& each : code.references) {
    switch (each.kind) {
      case kRead:
      case kWrite: facts.derive(Kind::kUse, each.field(), {Why::kAccessed, premise}); break;
      case kSuperCall: trace_super_call(trace, each.method(), user, premise); [[fallthrough]];
      case kDirectCall:
      case kStaticCall: facts.derive(Kind::kUse, each.method(), {Why::kCalled, premise}); break;
      case kVirtualCall:
        facts.derive(Kind::kVirtualCall, each.method(), {Why::kCalled, premise});
        break;
      case kNew: facts.derive(Kind::kInstances, each.type(), {Why::kInstantiated, premise}); break;
      case kClassObject: trace_class_object(trace, each.type(), named); [[fallthrough]];
      case kCast: trace_cast(trace, each.type(), named); break;
      case kTest:
      case kNewArray: trace.use_type(each.type(), named); break;
      case kProto: trace_method_type(trace, dex::ProtoId{each.id}, named); break;
      case kHandle: trace_handle(trace, dex::MethodHandleId{each.id}, premise); break;
      case kCallSite:
        trace_call_site(trace, trace.symbols[dex::CallSiteId{each.id}], user, premise);
        break;
    }
  }
}

void trace_value(Trace& trace, const dex::Value& value, const Cause& cause) {
  const auto id = static_cast<uint32_t>(value.bits);
  switch (value.type) {
    case ValueType::kType: return expose_class(trace, TypeId{id}, cause);
    case ValueType::kField:
    case ValueType::kEnum: return expose(trace, Fact::of(Kind::kUse, FieldId{id}), cause);
    case ValueType::kMethod: return expose(trace, Fact::of(Kind::kUse, MethodId{id}), cause);
    case ValueType::kMethodType: return trace_method_type(trace, dex::ProtoId{id}, cause);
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
