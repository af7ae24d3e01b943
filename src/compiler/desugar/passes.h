// The passes, by the file that has them. desugarer.cc gives their order.
//
// A function that takes a Site edits or replaces its instruction if that is its business.
#pragma once

#include "compiler/desugar/site.h"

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
/// The interfaces whose initialisers run, in this order, when a class that lists `interface` is
/// initialised.
std::span<const TypeId> interfaces_to_initialise(Context& context, TypeId interface);

// library_supers.cc
/// Whether the method passes its arguments to a super call, and returns the result, maybe cast.
bool only_makes_a_super_call(const dex::Symbols& symbols, const Method& method);
/// Calls `target` with the arguments on the stack, and casts the result to that of `wanted`.
void emit_library_super_call(Context& context, Emitter& code, Place place, MethodId target,
                             ProtoId wanted);
void declare_relays(Context& context);
void define_relay(Context& context, Class& cls, MethodId target);
/// kNone unless `method` is a relay that `interface` declares.
MethodId target_of_relay(dex::Symbols& symbols, const Class& interface, MethodId method);

// initialisation.cc
/// Null if the class has none.
Method* initialiser_of(const dex::Symbols& symbols, const Class& cls);
/// Whether an object of `cls` could be in use while the class is not initialised: during its
/// initialisation, or after that failed.
bool may_have_early_instances(Context& context, const Class& cls);
/// Makes the code begin by initialising the classes that declare these static fields.
void read_fields_first(Context& context, Body& body, std::span<const FieldId> fields);
void initialise_interfaces(Context& context, Class& cls);
/// ART initialises an interface along with a class only if it has a default method, where for the
/// JVM a private one is enough. This gives such an interface an empty default method.
void initialise_with_implementers(Context& context, Class& interface);

// serialization.cc
void add_serial_version(Context& context, Class& cls, uint64_t version);
void keep_record_serialization(Context& context);
/// Changes when anything does that counts towards the class's default serialVersionUID.
uint64_t serial_shape(const Class& cls);
void keep_serial_version(Context& context, uint64_t original_shape);

// covariant_returns.cc
void add_covariant_methods(Context& context);

// shared_names.cc
void name_shared_helpers(Context& context);

// backports.cc
void apply_backport(Context& context, Site& site);
/// Whether this is a platform build, in which the input's use of a member that has a backport
/// stays. Warns if so.
bool is_left_to_platform(Context& context, TypeId holder, StringId name);
/// The program's copy of a template.
MethodId runtime_method(Context& context, std::string_view holder, std::string_view name,
                        std::string_view descriptor);

// sdk_versions.cc
void apply_field_backport(Context& context, Site& site);

// thread_locals.cc
void replace_with_initial(Context& context, Site& site);

// resources.cc
void redirect_resource_call(Context& context, Site& site);
void widen_closeable_test(Context& context, Site& site);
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

// core_library/calls.cc
void redirect_core_call(Context& context, Site& site);
void redirect_core_field(Context& context, Site& site);
/// Does both to the copy of a template, which the other passes do not see.
void redirect_core_uses_in_copy(Context& context, Body& body);
/// Whether this super call in `user` goes to the runtime, and so needs no particular caller.
bool is_core_super_call(Context& context, const Class& user, const Instruction& call);

// core_library/overrides.cc
/// Adds the marker interfaces and forwarding methods by which the runtime reaches overrides.
void join_core_dispatch(Context& context);

// core_library/callbacks.cc
void add_core_callbacks(Context& context, Class& cls, bool may_mention_renamed);

// core_library/renaming.cc
bool runs_before_core_library(const Context& context);
void finish_core_library(Context& context, size_t original_method_count);

}  // namespace dexlab::desugar
