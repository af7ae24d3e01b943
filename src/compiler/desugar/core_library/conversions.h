// The program holds the runtime's objects, and the platform takes and returns its own. These
// functions convert between the two wherever a value crosses over.
#pragma once

#include "compiler/desugar/core_library/lookup.h"
#include "compiler/desugar/site.h"

namespace dexlab::desugar {

/// For a call of `method`, which is the platform's. Returns whether any value needs a conversion.
bool convert_call(Context& context, Site& site, const FoundMethod& method);

/// For a field of the platform whose type is renamed.
void convert_field_access(Context& context, Site& site);

/// Gives `cls` the method by which the platform calls `override`: one with the platform's types.
void add_callback(Context& context, Class& cls, const MethodRef& override);

}  // namespace dexlab::desugar
