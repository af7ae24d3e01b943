// What code and constants refer to.
#pragma once

#include "compiler/shrink/trace/trace.h"

namespace dexlab::shrink {

/// Derives a fact for each symbol in the code of the method that the premise is about.
void trace_code(Trace& trace, const Code& code, const Fact& premise);

/// The same for an element of an annotation, or an argument of a bootstrap method.
void trace_value(Trace& trace, const dex::Value& value, const Cause& cause);

}  // namespace dexlab::shrink
