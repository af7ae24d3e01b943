// Replaces types wherever a class's members, code and annotations mention them.
#pragma once

#include "compiler/desugar/context.h"
#include "support/function_ref.h"

namespace dexlab::desugar {

/// Both functions return their argument where nothing changes. The class's interfaces, the
/// exceptions that it throws or catches, and its inner classes are left alone.
void rename_types(Context& context, Class& cls, FunctionRef<TypeId(TypeId)> new_type,
                  FunctionRef<StringId(StringId)> new_signature);

}  // namespace dexlab::desugar
