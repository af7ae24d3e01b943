// Questions about the classes above a class, as their inputs define them.
#pragma once

#include "compiler/desugar/context.h"
#include "support/function_ref.h"

namespace dexlab::desugar {

/// Visits `type` and each of its supertypes once, until `matches`. The definition is empty for a
/// class that is missing.
bool any_supertype(Context& context, TypeId type, Detail detail,
                   FunctionRef<bool(TypeId, Definition)> matches);

/// The same for `type` and its superclasses, in that order.
bool any_superclass(Context& context, TypeId type, Detail detail,
                    FunctionRef<bool(TypeId, Definition)> matches);

/// The method that `cls` itself declares with this name and prototype, or null.
const Method* declared_method(const dex::Symbols& symbols, const Class& cls, uint64_t signature);

/// Whether calls to the method are dispatched on the receiver's class.
inline bool is_virtual(const Method& method) {
  return !method.is(dex::kAccStatic | dex::kAccPrivate);
}

}  // namespace dexlab::desugar
