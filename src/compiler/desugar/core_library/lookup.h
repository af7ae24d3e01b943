// Finds the method that a call means, and the runtime's method that stands in for it.
//
// Unlike the resolver, these searches pass over a class that is missing, and can start at a helper.
// A call that they left alone would fail on every device, so the likely answer is the better one.
#pragma once

#include "compiler/desugar/context.h"
#include "compiler/desugar/core_library/core_library.h"

namespace dexlab::desugar {

using program::FoundMethod;

constexpr std::string_view kForCoreLibrary = "core library desugaring";

const CoreLibrary::Supertypes& supertypes_of(Context& context, TypeId type);

using Declarations = CoreLibrary::Declarations;
using DeclarationList = std::span<const Declarations* const>;

const Declarations& declarations_of(Context& context, TypeId type);
DeclarationList declarations_of(Context& context, std::span<const TypeId> types);

/// The maximally specific method among `interfaces`, which include their own superinterfaces: one
/// with code if there is any. Several with code are the error kIncompatibleClassChange.
FoundMethod most_specific_method(Context& context, DeclarationList interfaces, uint64_t signature);

/// The method that a call resolves to or, for a super call in `user`, that it runs.
FoundMethod target_of(Context& context, const Class& user, const Instruction& call);

inline bool is_in_library(const FoundMethod& method) {
  return method && method.holder.source == Source::kLibrary;
}

/// The emulated method that a method of the library is or overrides, as seen from `named`; or
/// kNone.
MethodId emulated_method_of(Context& context, TypeId named, const FoundMethod& method);

/// Whether a retargeted method is dispatched by classes of its own, named after its holder. If not,
/// it cannot be overridden, or is dispatched as the emulated method that it overrides.
bool has_own_dispatch(Context& context, const CoreLibrary::Retarget& rule,
                      const FoundMethod& method);
bool is_dispatched(const CoreLibrary::Retarget& rule, const FoundMethod& method);

/// The static method to which `rule` sends `method`.
MethodId retarget_target(Context& context, const CoreLibrary::Retarget& rule,
                         const FoundMethod& method);

/// The runtime's static method that does what this method of the library does, without any
/// dispatch; or kNone if the method itself can be called.
MethodId runtime_body_of(Context& context, TypeId named, const FoundMethod& method);

}  // namespace dexlab::desugar
