// What annotations, generic signatures and the other attributes of class files need to stay true.
#pragma once

#include "compiler/shrink/trace/trace.h"

namespace dexlab::shrink {

/// For an item of the program of which kAttributes has come to hold.
void trace_attributes(Trace& trace, Item item);

/// For a kAnnotation fact.
void trace_annotation(Trace& trace, const Fact& fact);

}  // namespace dexlab::shrink
