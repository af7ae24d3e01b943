// What the runtime and the library find by name, with no reference in the program to show it.
#pragma once

#include "compiler/shrink/outcome.h"
#include "compiler/shrink/trace/trace.h"

namespace dexlab::shrink {

/// Before tracing: a ServiceLoader creates the providers of a service.
void trace_services(Trace& trace, std::span<const Service> services);

/// For each class of the program that becomes live: annotations, enums and serializable classes.
void trace_runtime_uses(Trace& trace, ProgramClass& own);

/// For each live serializable class, once kSerialization holds too.
void trace_serialized_class(Trace& trace, dex::TypeId type);

/// For each class and method of the library that the program names. Some of them serialize.
void note_library_use(Trace& trace, const Fact& use);

/// For a class of the program that the library extends, and so may use in any way.
void trace_extended_class(Trace& trace, const ProgramClass& own, const Cause& cause);

/// For a native method that can run.
void trace_native_method(Trace& trace, dex::MethodId method);

}  // namespace dexlab::shrink
