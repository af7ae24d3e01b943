// Sends calls of what old devices lack to the runtime, and converts the values in other calls of
// the platform.
#include "compiler/desugar/core_library/conversions.h"
#include "compiler/desugar/helpers.h"
#include "compiler/desugar/passes.h"
#include "formats/dex/model/method_descriptors.h"

namespace dexlab::desugar {
namespace {

/// The method of the same name in a class derived from its holder, which takes the receiver first.
MethodId dispatcher_of(Context& context, MethodId method, std::string_view suffix) {
  const auto [holder, name, proto] = context.symbols[method];
  return context.symbols.method({context.core_library->names.derived(holder, suffix), name,
                                 with_receiver(context.symbols, holder, proto)});
}

MethodId replacement_of_static(Context& context, const FoundMethod& method) {
  const CoreLibrary& library = *context.core_library;
  if (const CoreLibrary::Retarget* rule = library.retarget_of(method->id)) {
    return retarget_target(context, *rule, method);
  }
  const auto [holder, name, proto] = context.symbols[method->id];
  const bool has_companion =
      method.holder->is_interface() && context.lacks(kInterfaceMethodsApi) &&
      (library.emulated(holder) != nullptr || library.names.supplies(context.symbols[holder]));
  if (!has_companion) return MethodId::kNone;
  return context.symbols.method({library.names.derived(holder, kCompanionSuffix), name, proto});
}

MethodId replacement_of_virtual(Context& context, TypeId named, const FoundMethod& method) {
  if (const CoreLibrary::Retarget* rule = context.core_library->retarget_of(method->id)) {
    if (!is_dispatched(*rule, method)) return retarget_target(context, *rule, method);
    if (has_own_dispatch(context, *rule, method)) {
      return dispatcher_of(context, method->id, "RetargetClass");
    }
  }
  const MethodId emulated = emulated_method_of(context, named, method);
  return emulated == MethodId::kNone ? emulated : dispatcher_of(context, emulated, "$-EL");
}

MethodId replacement_of_super(Context& context, const Instruction& call,
                              const FoundMethod& method) {
  // A superclass has a method that forwards to the runtime's default method.
  if (!call.is_interface && method.holder->is_interface() &&
      context.core_library->names.supplies(context.symbols[method.holder->type])) {
    return MethodId::kNone;
  }
  return runtime_body_of(context, context.symbols[call.method].holder, method);
}

/// The runtime's static method that takes the place of the call, or kNone.
MethodId replacement_of(Context& context, const Instruction& call, const FoundMethod& method) {
  const MethodRef& callee = context.symbols[call.method];
  if (callee.name == context.symbols.common().init) return MethodId::kNone;
  switch (call.op) {
    case Op::kInvokestatic: return replacement_of_static(context, method);
    case Op::kInvokespecial: return replacement_of_super(context, call, method);
    default: return replacement_of_virtual(context, callee.holder, method);
  }
}

bool may_be_redirected(Context& context, const Instruction& call) {
  const CoreLibrary& library = *context.core_library;
  const MethodRef& callee = context.symbols[call.method];
  if (library.may_have_rule(callee)) return true;
  if (call.is_interface && call.op != Op::kInvokeinterface) {
    if (context.lacks(kInterfaceMethodsApi)) return true;
  }
  return library.names.mentions_renamed(callee.proto) && !library.names.is_renamed(callee.holder);
}

bool is_super_call(const Context& context, const Instruction& call) {
  return call.op == Op::kInvokespecial &&
         context.symbols[call.method].name != context.symbols.common().init;
}

/// False if the call can only be of a method of the program. That takes just the headers of the
/// program's classes, where finding the method would take their members.
bool may_reach_library(Context& context, const Instruction& call) {
  if (is_super_call(context, call)) return true;
  const program::Hierarchy& hierarchy = context.hierarchy;
  const MethodRef& callee = context.symbols[call.method];
  const auto may_declare = [&](TypeId type, Definition header) {
    return !header || (header.source == Source::kLibrary &&
                       declarations_of(context, type).method(signature_of(callee)) != nullptr);
  };
  return call.op == Op::kInvokevirtual || call.op == Op::kInvokeinterface
             ? hierarchy.any_supertype(callee.holder, Detail::kHeader, may_declare)
             : hierarchy.any_superclass(callee.holder, Detail::kHeader, may_declare);
}

/// The call may be of a method that a missing class inherits from the platform.
void report_missing_holders(Context& context, const MethodRef& callee) {
  if (!context.core_library->may_have_rule(callee)) return;
  const auto is_holder = [&](const Helper& helper) { return helper.cls->type == callee.holder; };
  if (context.symbols[callee.holder].starts_with('[') ||
      std::ranges::any_of(context.result().helpers, is_holder)) {
    return;
  }
  for (const TypeId type : supertypes_of(context, callee.holder).missing) {
    context.report_missing(type, kForCoreLibrary);
  }
}

void call_covariant(Context& context, Site& site, MethodId wider) {
  const Instruction call = site.instruction();
  const MethodRef& callee = context.symbols[call.method];
  Emitter code = site.replace();
  code.invoke(call.op,
              context.symbols.method({callee.holder, callee.name, context.symbols[wider].proto}),
              call.is_interface);
  code.add(Op::kCheckcast, context.symbols[callee.proto].return_type);
}

/// Returns whether every such call is sure to stay as it is, with nothing to report.
bool redirect_call(Context& context, Site& site) {
  const Instruction call = site.instruction();
  if (!may_be_redirected(context, call) || !may_reach_library(context, call)) return true;
  const FoundMethod method = target_of(context, context.cls, call);
  if (!method) {
    report_missing_holders(context, site.callee());
    return false;
  }
  if (!is_in_library(method) || method->is(dex::kAccStatic) != (call.op == Op::kInvokestatic)) {
    return true;
  }
  const CoreLibrary& library = *context.core_library;
  if (const MethodId other = replacement_of(context, call, method); other != MethodId::kNone) {
    site.call_static(other);
  } else if (const MethodId wider = library.covariant_of(method->id); wider != MethodId::kNone) {
    call_covariant(context, site, wider);
  } else if (!library.names.is_renamed(method.holder->type)) {
    return !convert_call(context, site, method);
  }
  return false;
}

void redirect_navigation_lookup(Context& context, Site& site) {
  const auto [holder, name, proto] = site.callee();
  const std::string descriptor =
      dex::descriptor_of(context.symbols, with_receiver(context.symbols, holder, proto));
  site.call_static(
      runtime_method(context, "Ldexlab/runtime/Navigation;", context.symbols[name], descriptor));
}

}  // namespace

void redirect_core_call(Context& context, Site& site) {
  if (context.core_library == nullptr || !is_invoke(site.op())) return;
  const CoreLibrary& library = *context.core_library;
  const Instruction call = site.instruction();
  if (library.plain_calls.find(call.method) == call.op) return;
  if (call.method == library.navigation_lookup && call.op == Op::kInvokevirtual) {
    return redirect_navigation_lookup(context, site);
  }
  const MethodRef& callee = site.callee();
  if (!redirect_call(context, site) || library.names.is_renamed(callee.holder) ||
      library.names.mentions_renamed(callee.proto)) {
    context.gained_core_type = true;
    return;
  }
  // A super call means another method in each class. A remembered answer would also hide from the
  // log which classes it depends on.
  if (!is_super_call(context, call) && !program::LookupLog::is_active()) {
    library.plain_calls.put(call.method, call.op);
  }
}

void redirect_core_field(Context& context, Site& site) {
  if (context.core_library == nullptr || !is_field_access(site.op())) return;
  const CoreLibrary& library = *context.core_library;
  const dex::FieldRef& ref = context.symbols[site.instruction().field];
  const bool may_convert =
      library.names.is_renamed(ref.type) && !library.names.is_renamed(ref.holder);
  if (!may_convert && !library.may_have_rule(ref)) return;
  const program::FoundField field = context.resolver.resolve_field(ref);
  if (!field || field.holder.source != Source::kLibrary) return;
  const FieldId other = library.retarget_of(field->id);
  if (other != FieldId::kNone && site.op() == Op::kGetstatic) {
    site.instruction().field = other;
    context.gained_core_type = true;
  } else if (may_convert && !library.names.is_renamed(field.holder->type)) {
    convert_field_access(context, site);
  }
}

void redirect_core_uses_in_copy(Context& context, Body& body) {
  if (context.core_library == nullptr) return;
  Site::each(context, body, Place::kClass, [&](Site& site) {
    if (is_invoke(site.op()) && site.op() != Op::kInvokespecial) {
      redirect_call(context, site);
    } else {
      redirect_core_field(context, site);
    }
  });
}

bool is_core_super_call(Context& context, const Class& user, const Instruction& call) {
  if (context.core_library == nullptr) return false;
  const FoundMethod method = target_of(context, user, call);
  return is_in_library(method) && replacement_of(context, call, method) != MethodId::kNone;
}

}  // namespace dexlab::desugar
