// The passes, by the file that has them. desugarer.cc gives their order.
//
// A function that takes a Site edits or replaces its instruction if that is its business.
#pragma once

#include "desugar/site.h"

namespace dexlab::desugar {

// assertions.cc
void rewrite_assertions(Context& context);

// lambdas.cc
void remove_lambda_deserialization(Context& context);
void expand_lambda(Context& context, Site& site);

// string_concat.cc
void expand_string_concat(Context& context, Site& site);

// record_methods.cc
void expand_record_method(Context& context, Site& site);

// record_tag.cc
bool mentions_record(const dex::Symbols& symbols, ProtoId proto);
void replace_record_type(Context& context);

// switches.cc
void expand_switch(Context& context, Site& site);
void replace_match_exception(Context& context, Site& site);

// dynamic_constants.cc
void expand_dynamic_constant(Context& context, Site& site);
/// As Emitter::load_constant, but a dynamic constant is expanded at once.
TypeId load_expanded_constant(Context& context, Emitter& code, const Constant& constant);

// nests.cc
void add_nest_bridges(Context& context);
void redirect_nest_access(Context& context, Site& site);

// own_calls.cc
void rewrite_own_call(Context& context, Site& site);
void split_specially_invoked_methods(Context& context);

// companions.cc
constexpr std::string_view kCompanionSuffix = "$-CC";
constexpr std::string_view kDefaultPrefix = "$default$";
constexpr std::string_view kForInterfaceMethods = "desugaring default and static interface methods";
constexpr uint16_t kFirstVersionWithInterfaceCode = 52;
/// Where the code of an interface's method with these flags goes.
MethodId companion_method(dex::Symbols& symbols, MethodId method, uint32_t access);
void redirect_interface_call(Context& context, Site& site);
void redirect_enclosing_method(Context& context);
void move_code_to_companion(Context& context);

// default_methods.cc
void add_forwarding_methods(Context& context, Class& cls);
void redirect_super_call(Context& context, Site& site);

// backports.cc
void apply_backport(Context& context, Site& site);
void apply_field_backport(Context& context, Site& site);
/// The program's copy of a template.
MethodId runtime_method(Context& context, std::string_view holder, std::string_view name,
                        std::string_view descriptor);

// thread_locals.cc
void replace_with_initial(Context& context, Site& site);

// resources.cc
void redirect_resource_call(Context& context, Site& site);
void complete_auto_closeable(Context& context);

// buffers.cc
void widen_buffer_call(Context& context, Site& site);

// array_clone.cc
void outline_array_clone(Context& context, Site& site);

// inexpressible.cc
void stub_polymorphic_call(Context& context, Site& site);
/// For a call site, or a constant that is a method handle or a method type.
void stub_linkage(Context& context, Site& site);

// method_handles.cc
/// `rewrite` does to a body what was done to the class's code.
void redirect_method_handles(Context& context, Site& site, void (*rewrite)(Context&, Body&, Place));

}  // namespace dexlab::desugar
