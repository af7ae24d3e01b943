// Replaces the classes that a generic signature (JVMS 4.7.9.1) names.
#pragma once

#include "formats/dex/model/symbols.h"
#include "support/function_ref.h"

namespace dexlab::program {

/// Takes the signature of a class, a method or a field. The JVM does not check signatures, so one
/// that is malformed is returned as it is.
dex::StringId rewrite_signature(dex::StringId signature, dex::Symbols& symbols,
                                FunctionRef<dex::TypeId(dex::TypeId)> new_type);

/// What follows "Outer$" in the name of `inner`, or nothing if it does not begin that way. Both are
/// class descriptors.
std::string_view name_within(std::string_view outer, std::string_view inner);

}  // namespace dexlab::program
