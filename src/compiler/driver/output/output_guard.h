// Decides whether the compiler may replace or remove a file that is in its output's place.
#pragma once

#include "compiler/driver/compilation.h"

namespace dexlab::compiler {

enum class OutputKind : uint8_t { kDex, kDexArchive, kGlobals };

/// Throws an Error if the file at `path` is of another kind, or is one that the compilation reads.
/// An input may go only if all that it holds is in the output, as when DEX files merge in place.
/// May be called from several threads.
void check_replaceable(const Compilation& compilation, const std::string& path, OutputKind kind);

/// The same for --trace.
void check_trace_file(const Compilation& compilation);

}  // namespace dexlab::compiler
