#include "compiler/desugar/core_library/lookup.h"

#include <fmt/core.h>

#include "compiler/desugar/passes.h"

namespace dexlab::desugar {
namespace {

using Dispatch = desugared_library::Retarget::Dispatch;

MethodId default_body_of(Context& context, MethodId method) {
  const CoreLibrary& library = *context.core_library;
  return library.default_bodies.get(method, [&] {
    dex::Symbols& symbols = context.symbols;
    MethodRef moved = symbols[companion_method(symbols, method, dex::kAccPublic)];
    moved.holder = library.names.derived(symbols[method].holder, kCompanionSuffix);
    return symbols.method(moved);
  });
}

bool has_runtime_defaults(Context& context, TypeId interface) {
  const CoreLibrary& library = *context.core_library;
  return library.emulated(interface) != nullptr ||
         (context.lacks(kInterfaceMethodsApi) &&
          library.names.supplies(context.symbols[interface]));
}

}  // namespace

const CoreLibrary::Supertypes& supertypes_of(Context& context, TypeId type) {
  return context.core_library->supertypes.get(type, [&](CoreLibrary::Supertypes& found) {
    const auto collect = [&](TypeId each, Definition cls) {
      if (!cls) {
        found.missing.push_back(each);
        return false;
      }
      if (each != type && cls->is_interface()) found.interfaces.push_back(each);
      if (cls.source != Source::kLibrary) return false;
      found.in_library.push_back(each);
      found.has_runtime_defaults = found.has_runtime_defaults ||
                                   (cls->is_interface() && has_runtime_defaults(context, each));
      return false;
    };
    // A record that was desugared before may come without its superclass.
    const auto is_top = [&](TypeId each) {
      return each == context.symbols.common().object || context.symbols[each] == kRecordTag;
    };
    context.hierarchy.any_supertype(type, Detail::kHeader, collect, is_top);
  });
}

const Declarations& declarations_of(Context& context, TypeId type) {
  return context.core_library->declarations.get(type, [&](Declarations& found) {
    found.set(context.symbols, context.hierarchy.find(type, Detail::kMembers));
  });
}

DeclarationList declarations_of(Context& context, std::span<const TypeId> types) {
  const std::span<const Declarations*> list =
      context.arena.allocate<const Declarations*>(types.size());
  for (size_t i = 0; i < types.size(); ++i) list[i] = &declarations_of(context, types[i]);
  return list;
}

FoundMethod most_specific_method(Context& context, DeclarationList interfaces, uint64_t signature) {
  ArenaVector<FoundMethod> candidates;
  for (const Declarations* interface : interfaces) {
    const Method* method = interface->method(signature);
    if (method != nullptr && is_virtual(*method))
      candidates.push_back(context.arena, {interface->cls, method});
  }
  FoundMethod chosen{.error = program::LinkError::kNoSuchMethod};
  for (const FoundMethod& candidate : candidates) {
    const auto hides = [&](const FoundMethod& other) {
      return other.member != candidate.member &&
             std::ranges::count(supertypes_of(context, other.holder->type).interfaces,
                                candidate.holder->type) != 0;
    };
    if (std::ranges::any_of(candidates, hides)) continue;
    if (!chosen || (chosen->is(dex::kAccAbstract) && !candidate->is(dex::kAccAbstract))) {
      chosen = candidate;
    } else if (!candidate->is(dex::kAccAbstract)) {
      return {.error = program::LinkError::kIncompatibleClassChange};
    }
  }
  return chosen;
}

FoundMethod target_of(Context& context, const Class& user, const Instruction& call) {
  const MethodRef& method = context.symbols[call.method];
  // A super call starts at the direct superclass, whichever superclass it names.
  const bool is_super_call = call.op == Op::kInvokespecial && !call.is_interface &&
                             method.name != context.symbols.common().init &&
                             context.hierarchy.is_subclass(user.superclass, method.holder);
  const TypeId start = is_super_call ? user.superclass : method.holder;
  const uint64_t signature = signature_of(method);
  const FoundMethod found = context.resolver.find_in_superclasses(start, signature);
  if (found || call.op == Op::kInvokestatic) return found;
  return most_specific_method(
      context, declarations_of(context, supertypes_of(context, start).interfaces), signature);
}

MethodId emulated_method_of(Context& context, TypeId named, const FoundMethod& method) {
  const FoundMethod declared =
      method.holder->is_interface()
          ? method
          : most_specific_method(context,
                                 declarations_of(context, supertypes_of(context, named).interfaces),
                                 signature_of(context.symbols[method->id]));
  return declared && context.core_library->is_emulated(declared->id) ? declared->id
                                                                     : MethodId::kNone;
}

bool is_dispatched(const CoreLibrary::Retarget& rule, const FoundMethod& method) {
  if (method->is(dex::kAccStatic | dex::kAccPrivate)) return false;
  const bool is_overridable = !method->is(dex::kAccFinal) && !method.holder->is(dex::kAccFinal);
  return rule.dispatch == Dispatch::kEmulated ||
         (rule.dispatch == Dispatch::kEmulatedIfOverridable && is_overridable);
}

bool has_own_dispatch(Context& context, const CoreLibrary::Retarget& rule,
                      const FoundMethod& method) {
  return is_dispatched(rule, method) &&
         emulated_method_of(context, method.holder->type, method) == MethodId::kNone;
}

MethodId retarget_target(Context& context, const CoreLibrary::Retarget& rule,
                         const FoundMethod& method) {
  dex::Symbols& symbols = context.symbols;
  const auto [holder, name, proto] = symbols[method->id];
  const ProtoId wanted =
      method->is(dex::kAccStatic) ? proto : with_receiver(symbols, holder, proto);
  if (rule.to.proto == ProtoId::kNone) return symbols.method({rule.to.holder, name, wanted});
  const MethodId target = symbols.method(rule.to);
  if (symbols.shorty(rule.to.proto) != symbols.shorty(wanted)) {
    context.refuse(fmt::format("{} sends calls of {} to {}, which takes or returns other values",
                               context.core_library->configuration.origin,
                               symbols.describe(method->id), symbols.describe(target)));
  }
  return target;
}

MethodId runtime_body_of(Context& context, TypeId named, const FoundMethod& method) {
  const CoreLibrary& library = *context.core_library;
  if (const CoreLibrary::Retarget* rule = library.retarget_of(method->id)) {
    return retarget_target(context, *rule, method);
  }
  if (method->is(dex::kAccAbstract)) return MethodId::kNone;
  if (library.names.supplies(context.symbols[method.holder->type])) {
    // A class of the runtime has its own methods on every device. The interface's default method
    // would be a poor stand-in: ConcurrentHashMap's are atomic, for one.
    const bool is_moved = method.holder->is_interface() && context.lacks(kInterfaceMethodsApi);
    return is_moved ? default_body_of(context, method->id) : MethodId::kNone;
  }
  const MethodId emulated = emulated_method_of(context, named, method);
  return emulated == MethodId::kNone ? emulated : default_body_of(context, emulated);
}

}  // namespace dexlab::desugar
