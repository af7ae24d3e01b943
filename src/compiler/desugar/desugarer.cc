#include "compiler/desugar/desugarer.h"

#include "compiler/desugar/api/api.h"
#include "compiler/desugar/passes.h"

namespace dexlab::desugar {
namespace {

using Rewrite = void (*)(Context&, Site&);

/// Each pass sees the edits of those before it, until one replaces the instruction.
template <Rewrite... kPasses>
void in_turn(Context& context, Site& site) {
  (void)((kPasses(context, site), site.is_replaced()) || ...);
}

/// Turns dynamic call sites and constants into ordinary code.
void expand_dynamics(Context& context, Body& body, Place place) {
  Site::each(context, body, place, [&](Site& site) {
    if (site.op() == Op::kInvokedynamic) {
      in_turn<expand_lambda, expand_string_concat, expand_record_method, expand_switch>(context,
                                                                                        site);
    } else if (site.op() == Op::kConstDynamic) {
      expand_dynamic_constant(context, site);
    }
  });
}

/// Points each reference at a member that the device has and the class may use.
void rewrite_references(Context& context, Body& body, Place place) {
  const bool enabled = context.options.enabled;
  Site::each(context, body, place, [&](Site& site) {
    const Op op = site.op();
    if (is_invoke(op) && enabled) {
      in_turn<redirect_nest_access, rewrite_own_call, stub_polymorphic_call, outline_array_clone,
              widen_buffer_call, redirect_resource_call, replace_with_initial, apply_backport,
              redirect_core_call, redirect_interface_call>(context, site);
    } else if (is_invoke(op)) {
      in_turn<rewrite_own_call, stub_polymorphic_call, outline_array_clone>(context, site);
    } else if (is_field_access(op)) {
      if (context.nest != nullptr) redirect_nest_access(context, site);
      if (site.op() == Op::kGetstatic) apply_field_backport(context, site);
      if (!site.is_replaced()) redirect_core_field(context, site);
    } else if (op == Op::kCheckcast || op == Op::kInstanceof) {
      widen_closeable_test(context, site);
    } else if (op == Op::kInvokedynamic || op == Op::kConstMethodHandle) {
      stub_linkage(context, site);
      if (!site.is_replaced()) redirect_method_handles(context, site, rewrite_references);
    } else if (op == Op::kConstMethodType) {
      stub_linkage(context, site);
    }
  });
}

Place place_of(const Context& context, const Class& cls, const Method& method) {
  if (!cls.is_interface()) return Place::kClass;
  const bool stays = !context.has_companion() ||
                     context.symbols[method.id].name == context.symbols.common().clinit;
  return stays ? Place::kInterface : Place::kCompanion;
}

/// Includes the methods that `pass` adds.
void for_each_body(Context& context, Class& cls, void (*pass)(Context&, Body&, Place),
                   size_t first = 0) {
  for (size_t i = first; i < cls.methods.size(); ++i) {
    const Method& method = cls.methods[i];
    if (method.body == nullptr) continue;
    context.current_method = method.id;
    pass(context, *method.body, place_of(context, cls, method));
  }
  context.current_method = MethodId::kNone;
}

/// The code of the class and that of its satellites can each add to the other.
void rewrite_all_references(Context& context) {
  size_t next_method = 0;
  size_t next_satellite = 0;
  while (next_method < context.cls.methods.size() || next_satellite < context.satellites.size()) {
    for_each_body(context, context.cls, rewrite_references, next_method);
    next_method = context.cls.methods.size();
    if (next_satellite < context.satellites.size()) {
      for_each_body(context, *context.satellites[next_satellite++], rewrite_references);
    }
  }
}

/// Gives a class what a device below API 24 does not take from its interfaces.
void complete_from_interfaces(Context& context, Class& cls) {
  add_forwarding_methods(context, cls);
  initialise_interfaces(context, cls);
}

void refuse_code_in_interface(Context& context) {
  for (const Method& method : context.cls.methods) {
    if (method.body == nullptr ||
        context.symbols[method.id].name == context.symbols.common().clinit)
      continue;
    context.current_method = method.id;
    context.refuse("code in an interface is not desugared, and needs --min-api 24");
  }
}

void drop_unknown_attributes(Context& context) {
  Class& cls = context.cls;
  if (context.options.min_api < kSealedClassesApi) cls.permitted_subclasses = {};
  if (context.options.min_api < kRecordsApi) {
    cls.is_record = false;
    cls.record_components = {};
  }
}

}  // namespace

struct Desugarer::State : Environment {};

Desugarer::Desugarer(dex::Symbols& symbols, const classfile::ClassPath& class_path, Options options)
    : state_(new State{{symbols, {symbols, class_path}, std::move(options)}}) {}

Desugarer::~Desugarer() = default;

Result Desugarer::desugar(Class& cls, Arena& arena) const {
  Context context(*state_, cls, arena);
  if (!runs_before_core_library(context)) context.core_library = state_->core_library.get();
  const size_t original_method_count = cls.methods.size();
  const uint64_t original_shape = serial_shape(cls);
  add_covariant_methods(context);
  rewrite_assertions(context);
  keep_record_serialization(context);
  drop_unknown_attributes(context);

  if (context.options.enabled) {
    remove_lambda_deserialization(context);
    add_nest_bridges(context);
    complete_auto_closeable(context);
    if (cls.has_bootstrap_methods) for_each_body(context, cls, expand_dynamics);
  } else if (cls.is_interface() && context.options.min_api < kInterfaceMethodsApi) {
    refuse_code_in_interface(context);
  }

  rewrite_all_references(context);
  split_specially_invoked_methods(context);
  join_core_dispatch(context);

  if (context.lacks(kInterfaceMethodsApi)) {
    for (Class* satellite : context.satellites) complete_from_interfaces(context, *satellite);
    redirect_enclosing_method(context);
    if (cls.is_interface()) {
      move_code_to_companion(context);
    } else {
      complete_from_interfaces(context, cls);
    }
  } else if (cls.is_interface() && context.options.enabled) {
    initialise_with_implementers(context, cls);
  }
  finish_core_library(context, original_method_count);
  if (context.lacks(kRecordsApi)) replace_record_type(context);
  keep_serial_version(context, original_shape);
  adapt_to_api_levels(context);
  name_shared_helpers(context);
  return context.result();
}

}  // namespace dexlab::desugar
