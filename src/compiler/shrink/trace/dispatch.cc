#include "compiler/shrink/trace/dispatch.h"

namespace dexlab::shrink {
namespace {

using classfile::Definition;
using classfile::Detail;
using classfile::Source;
using dex::TypeId;
using program::FoundMethod;
using Kind = Fact::Kind;

}  // namespace

Dispatch::Receivers& Dispatch::receivers_of(TypeId type) {
  if (numbers_[type] == 0) {
    receivers_.emplace_back();
    numbers_[type] = receivers_.size();
  }
  return receivers_[numbers_[type] - 1];
}

void Dispatch::add_instances(ProgramClass& cls) {
  const Fact instances = Fact::of(Kind::kInstances, cls.type());
  for (const TypeId type : trace_.program.supertypes(cls)) {
    if (trace_.program.own_class(type) == nullptr) continue;
    trace_.facts.derive(Kind::kSubtypeInstances, type,
                        {type == cls.type() ? Why::kSame : Why::kSupertype, instances});
    Receivers& receivers = receivers_of(type);
    receivers.classes.push_back(cls.type());
    for (const Call& call : receivers.calls) select(call, cls.type());
  }
  keep_library_overrides(cls);
}

void Dispatch::add_call(dex::MethodId reference, const FoundMethod& resolved) {
  Receivers& receivers = receivers_of(trace_.symbols[reference].holder);
  receivers.calls.push_back({reference, resolved});
  for (const TypeId receiver : receivers.classes) select(receivers.calls.back(), receiver);
}

void Dispatch::select(const Call& call, TypeId receiver) {
  const dex::MethodId method =
      select(call.resolved, receiver,
             {Why::kOverrides, Fact::of(Kind::kVirtualCall, call.reference),
              Fact::of(Kind::kInstances, receiver)});
  Selection& selection = trace_.selections[call.reference];
  if (selection.method == dex::MethodId::kNone) selection.method = method;
  // An object that is only of an interface is a proxy, which takes every call.
  selection.is_varied |= method == dex::MethodId::kNone || method != selection.method ||
                         trace_.program.own_class(receiver)->cls->is_interface();
  if (selection.is_varied)
    trace_.is_dispatched[method] = trace_.is_dispatched[selection.method] = 1;
}

dex::MethodId Dispatch::select(const FoundMethod& resolved, TypeId receiver, const Cause& cause) {
  const FoundMethod selected = resolver_.select_virtual(resolved, receiver);
  const uint64_t signature = program::signature_of(trace_.symbols[resolved->id]);
  if (!selected) keep_candidates(receiver, signature, cause);
  if (!selected || selected.holder.source != Source::kProgram) return dex::MethodId::kNone;
  trace_.facts.derive(Kind::kCode, selected->id, cause);

  // From another package, a package-private method is overridden only through those in between.
  const program::Hierarchy& hierarchy = trace_.program.hierarchy();
  if (resolved->is(dex::kAccPublic | dex::kAccProtected) ||
      hierarchy.in_same_package(selected.holder->type, resolved.holder->type)) {
    return selected->id;
  }
  hierarchy.any_superclass(selected.holder->type, Detail::kMembers, [&](TypeId, Definition cls) {
    const classfile::Method* method =
        cls ? hierarchy.declared_method(*cls.cls, signature) : nullptr;
    if (method != nullptr) {
      trace_.facts.derive(Kind::kLive, method->id, cause);
      trace_.is_dispatched[method->id] = 1;
    }
    return method == resolved.member;
  });
  return selected->id;
}

void Dispatch::keep_candidates(TypeId type, uint64_t signature, const Cause& cause) {
  const auto keep = [&](const FoundMethod& method) {
    if (method && method.holder.source == Source::kProgram) {
      trace_.facts.derive(Kind::kCode, method->id, cause);
      trace_.is_dispatched[method->id] = 1;
    }
  };
  const FoundMethod inherited = resolver_.find_in_superclasses(type, signature);
  keep(inherited);
  if (inherited && program::is_virtual(*inherited.member)) return;
  if (inherited) keep_candidates(inherited.holder->superclass, signature, cause);
  std::ranges::for_each(resolver_.maximally_specific_methods(type, signature).methods, keep);
}

/// The library's code is not traced, so it may call any method that it declares. A class that is
/// missing here may be on the device, and may declare any method.
void Dispatch::keep_library_overrides(ProgramClass& cls) {
  Program& program = trace_.program;
  const dex::Symbols& symbols = trace_.symbols;
  const Cause cause{Why::kOverridesLibrary, Fact::of(Kind::kInstances, cls.type())};
  const auto is_overridable = [&](const classfile::Method& method) {
    return program::is_virtual(method) && symbols[method.id].name != symbols.common().init;
  };
  for (const TypeId type : program.supertypes(cls)) {
    const ProgramClass* own = program.own_class(type);
    for (const classfile::Method& method :
         own == nullptr ? std::span<classfile::Method>() : own->cls->methods.span())
      last_owners_[symbols[method.id].name] = cls.type();
  }
  bool lacks_supertype = false;
  for (const TypeId type : program.supertypes(cls)) {
    const Definition found = program.find(type, Detail::kMembers);
    lacks_supertype |= !found && trace_.may_be_on_device(type);
    if (!found || found.source == Source::kProgram) continue;
    for (const classfile::Method& method : found->methods) {
      if (last_owners_.get(symbols[method.id].name) == cls.type() && is_overridable(method)) {
        const dex::MethodId selected = select({found, &method}, cls.type(), cause);
        trace_.is_dispatched[selected] = 1;
      }
    }
  }
  if (!lacks_supertype) return;
  for (const TypeId type : program.supertypes(cls)) {
    const ProgramClass* own = program.own_class(type);
    if (own == nullptr) continue;
    for (const classfile::Method& method : own->cls->methods) {
      if (is_overridable(method) && method.is(dex::kAccPublic | dex::kAccProtected)) {
        keep_candidates(cls.type(), program::signature_of(symbols[method.id]), cause);
      }
    }
  }
}

}  // namespace dexlab::shrink
