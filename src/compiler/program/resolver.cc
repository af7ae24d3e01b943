#include "compiler/program/resolver.h"

#include <tsl/robin_set.h>

#include "formats/classfile/method_handles.h"

namespace dexlab::program {
namespace {

using classfile::Definition;
using classfile::Detail;
using classfile::Instruction;
using classfile::Method;
using classfile::Op;
using dex::MethodRef;
using dex::TypeId;

constexpr uint32_t kPublicOrProtected = dex::kAccPublic | dex::kAccProtected;

constexpr auto kAnyMethod = [](const FoundMethod&) { return true; };
bool has_code(const FoundMethod& method) { return !method->is(dex::kAccAbstract); }
bool is_absent(const FoundMethod& method) { return method.error == LinkError::kNoSuchMethod; }

FoundMethod unless_abstract(const FoundMethod& method) {
  return method && !has_code(method) ? FoundMethod{.error = LinkError::kAbstractMethod} : method;
}

}  // namespace

FoundField Resolver::resolve_field(const dex::FieldRef& field) const {
  // Unlike the hierarchy's searches, this one is depth first, with interfaces before superclasses.
  std::vector<TypeId> stack = {field.holder};
  tsl::robin_set<TypeId> seen;
  while (!stack.empty()) {
    const TypeId type = stack.back();
    stack.pop_back();
    // Object has no field that a program can use, and would be met again above every interface.
    if (type == TypeId::kNone || type == symbols_.common().object) continue;
    const Definition cls = hierarchy_.find(type, Detail::kMembers);
    if (!cls) return {.error = LinkError::kNoClassDefFound};
    if (const auto* found = hierarchy_.declared_field(*cls.cls, signature_of(field))) {
      return {cls, found};
    }
    if (!seen.insert(type).second) continue;
    stack.push_back(cls->superclass);
    stack.insert(stack.end(), cls->interfaces.span().rbegin(), cls->interfaces.span().rend());
  }
  return {.error = LinkError::kNoSuchField};
}

FoundMethod Resolver::resolve_method(const MethodRef& method, bool is_interface) const {
  const TypeId start =
      symbols_[method.holder].starts_with('[') ? symbols_.common().object : method.holder;
  const Definition cls = hierarchy_.find(start, Detail::kMembers);
  if (!cls) return {.error = LinkError::kNoClassDefFound};
  if (cls->is_interface() != is_interface) return {.error = LinkError::kIncompatibleClassChange};
  if (!classfile::polymorphic_descriptor(method, symbols_).empty()) {
    // A signature-polymorphic method matches any descriptor.
    for (const Method& declared : cls->methods) {
      if (symbols_[declared.id].name == method.name) return {cls, &declared};
    }
  }

  const uint64_t signature = signature_of(method);
  const FoundMethod found = is_interface ? find_in_interface_or_object(start, signature, kAnyMethod)
                                         : find_in_superclasses(start, signature);
  if (!is_absent(found)) return found;
  const auto [methods, is_complete] = maximally_specific_methods(start, signature);
  if (!is_complete) return {.error = LinkError::kNoClassDefFound};
  if (methods.empty()) return found;
  // Unless exactly one has code, the JVM may choose any, and selection reports the error.
  const auto with_code = std::ranges::find_if(methods, has_code);
  return with_code == methods.end() ? methods.front() : *with_code;
}

FoundMethod Resolver::find_in_superclasses(TypeId type, uint64_t signature) const {
  return find_in_superclasses(type, signature, kAnyMethod);
}

FoundMethod Resolver::find_in_superclasses(TypeId type, uint64_t signature,
                                           FunctionRef<bool(const FoundMethod&)> accepts) const {
  FoundMethod found;
  const bool has_ended =
      hierarchy_.any_superclass(type, Detail::kMembers, [&](TypeId, Definition cls) {
        if (!cls) {
          found = {.error = LinkError::kNoClassDefFound};
          return true;
        }
        found = {cls, hierarchy_.declared_method(*cls.cls, signature)};
        return found && accepts(found);
      });
  return has_ended ? found : FoundMethod{.error = LinkError::kNoSuchMethod};
}

/// A class file names Object as an interface's superclass, but only its public instance methods
/// are members of the interface.
FoundMethod Resolver::find_in_interface_or_object(
    TypeId type, uint64_t signature, FunctionRef<bool(const FoundMethod&)> accepts) const {
  return find_in_superclasses(type, signature, [&](const FoundMethod& method) {
    if (method.holder->type == type) return accepts(method);
    return method->is(dex::kAccPublic) && !method->is(dex::kAccStatic);
  });
}

Resolver::Candidates Resolver::maximally_specific_methods(TypeId type, uint64_t signature) const {
  Candidates candidates;
  hierarchy_.any_supertype(type, Detail::kMembers, [&](TypeId each, Definition cls) {
    if (!cls) {
      candidates.is_complete = false;
    } else if (each != type && cls->is_interface()) {
      const Method* method = hierarchy_.declared_method(*cls.cls, signature);
      if (method != nullptr && is_virtual(*method)) candidates.methods.push_back({cls, method});
    }
    return false;
  });
  if (candidates.methods.size() < 2) return candidates;

  // All that is above a hidden interface is hidden already, so each is searched once.
  tsl::robin_set<TypeId> hidden;
  for (const FoundMethod& method : candidates.methods) {
    for (const TypeId parent : method.holder->interfaces) {
      hierarchy_.any_supertype(
          parent, Detail::kHeader, [](TypeId, Definition) { return false; },
          [&](TypeId each) { return !hidden.insert(each).second; });
    }
  }
  std::erase_if(candidates.methods,
                [&](const FoundMethod& method) { return hidden.contains(method.holder->type); });
  return candidates;
}

bool Resolver::can_access(TypeId user, TypeId type) const {
  if (hierarchy_.in_same_package(user, type)) return true;
  const Definition cls = hierarchy_.find(type, Detail::kHeader);
  return cls && cls->is(dex::kAccPublic);
}

bool Resolver::can_access(TypeId user, TypeId named, TypeId holder, uint32_t access) const {
  if ((access & dex::kAccPublic) != 0 || user == holder) return true;
  if ((access & dex::kAccPrivate) != 0) return nest_host_of(user) == nest_host_of(holder);
  if (hierarchy_.in_same_package(user, holder)) return true;
  if ((access & dex::kAccProtected) == 0 || !hierarchy_.is_subclass(user, holder)) return false;
  return (access & dex::kAccStatic) != 0 || hierarchy_.is_subclass(named, user) ||
         hierarchy_.is_subclass(user, named);
}

/// A class is its own host unless the host that it names agrees.
TypeId Resolver::nest_host_of(TypeId type) const {
  const Definition cls = hierarchy_.find(type, Detail::kMembers);
  if (!cls || cls->nest_host == TypeId::kNone) return type;
  const Definition host = hierarchy_.find(cls->nest_host, Detail::kMembers);
  const bool is_member = host && hierarchy_.in_same_package(type, host->type) &&
                         std::ranges::find(host->nest_members, type) != host->nest_members.end();
  return is_member ? host->type : type;
}

LinkError Resolver::check_named_class(TypeId user, TypeId named) const {
  if (!hierarchy_.find(named, Detail::kHeader)) return LinkError::kNoClassDefFound;
  return can_access(user, named) ? LinkError::kNone : LinkError::kIllegalAccess;
}

FoundField Resolver::link_field(TypeId user, const Instruction& use) const {
  const dex::FieldRef& ref = symbols_[use.field];
  if (const LinkError error = check_named_class(user, ref.holder); error != LinkError::kNone) {
    return {.error = error};
  }
  const FoundField field = resolve_field(ref);
  if (!field) return field;
  if (!can_access(user, ref.holder, field.holder->type, field->access)) {
    return {.error = LinkError::kIllegalAccess};
  }
  if (field->is(dex::kAccStatic) != (use.op == Op::kGetstatic || use.op == Op::kPutstatic)) {
    return {.error = LinkError::kIncompatibleClassChange};
  }
  return field;
}

FoundMethod Resolver::link_call(TypeId user, const Instruction& call) const {
  const MethodRef& ref = symbols_[call.method];
  const bool is_on_array = symbols_[ref.holder].starts_with('[');
  if (!is_on_array) {
    if (const LinkError error = check_named_class(user, ref.holder); error != LinkError::kNone) {
      return {.error = error};
    }
  }
  const FoundMethod method =
      resolve_method(ref, call.is_interface || call.op == Op::kInvokeinterface);
  if (!method) return method;
  // Object's clone() is protected, but that of an array is public.
  const bool is_array_clone = is_on_array && symbols_[ref.name] == "clone";
  if (!is_array_clone && !can_access(user, ref.holder, method.holder->type, method->access)) {
    return {.error = LinkError::kIllegalAccess};
  }
  // Constructors are not inherited.
  if (ref.name == symbols_.common().init && method.holder->type != ref.holder) {
    return {.error = LinkError::kNoSuchMethod};
  }
  if (method->is(dex::kAccStatic) != (call.op == Op::kInvokestatic)) {
    return {.error = LinkError::kIncompatibleClassChange};
  }
  return method;
}

bool Resolver::can_override(const FoundMethod& lower, const FoundMethod& upper) const {
  if (!is_virtual(*lower.member) || !is_virtual(*upper.member)) return false;
  const TypeId top = upper.holder->type;
  if (upper->is(kPublicOrProtected) || hierarchy_.in_same_package(lower.holder->type, top)) {
    return true;
  }
  // A chain of overrides can leave the package only at a method that is public or protected.
  const FoundMethod between = find_in_superclasses(
      lower.holder->superclass, signature_of(symbols_[upper->id]), [&](const FoundMethod& method) {
        return method.holder->type == top ||
               (is_virtual(*method.member) && method->is(kPublicOrProtected) &&
                hierarchy_.in_same_package(method.holder->type, top));
      });
  return between && between.holder->type != top;
}

FoundMethod Resolver::select(const FoundMethod& resolved, TypeId receiver) const {
  if (resolved->is(dex::kAccPrivate)) return resolved;
  const uint64_t signature = signature_of(symbols_[resolved->id]);
  const TypeId start = symbols_[receiver].starts_with('[') ? symbols_.common().object : receiver;
  const FoundMethod found = find_in_superclasses(
      start, signature, [&](const FoundMethod& method) { return can_override(method, resolved); });
  return is_absent(found) ? select_default(start, signature) : found;
}

FoundMethod Resolver::select_default(TypeId type, uint64_t signature) const {
  const auto [methods, is_complete] = maximally_specific_methods(type, signature);
  if (!is_complete) return {.error = LinkError::kNoClassDefFound};
  switch (std::ranges::count_if(methods, has_code)) {
    case 0: return {.error = LinkError::kAbstractMethod};
    case 1: return *std::ranges::find_if(methods, has_code);
    default: return {.error = LinkError::kIncompatibleClassChange};
  }
}

FoundMethod Resolver::select_virtual(const FoundMethod& resolved, TypeId receiver) const {
  return unless_abstract(select(resolved, receiver));
}

FoundMethod Resolver::select_interface(const FoundMethod& resolved, TypeId receiver) const {
  const FoundMethod selected = select(resolved, receiver);
  if (selected && !selected->is(dex::kAccPublic | dex::kAccPrivate)) {
    return {.error = LinkError::kIllegalAccess};
  }
  return unless_abstract(selected);
}

FoundMethod Resolver::select_special(TypeId user, const MethodRef& method) const {
  const Definition named = hierarchy_.find(method.holder, Detail::kHeader);
  const Definition caller = hierarchy_.find(user, Detail::kHeader);
  if (!named || !caller) return {.error = LinkError::kNoClassDefFound};
  // A super call starts at the direct superclass, whichever superclass it names.
  const bool is_super_call = method.name != symbols_.common().init &&
                             hierarchy_.is_subclass(caller->superclass, method.holder);
  const TypeId start = is_super_call ? caller->superclass : method.holder;

  const uint64_t signature = signature_of(method);
  const auto is_instance = [](const FoundMethod& each) { return !each->is(dex::kAccStatic); };
  const FoundMethod found = named->is_interface()
                                ? find_in_interface_or_object(start, signature, is_instance)
                                : find_in_superclasses(start, signature, is_instance);
  return is_absent(found) ? select_default(start, signature) : unless_abstract(found);
}

}  // namespace dexlab::program
