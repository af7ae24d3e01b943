// All that a compilation reads, as one archive in the format of R8's compiler dumps.
#pragma once

#include "compiler/driver/compilation.h"

namespace dexlab::compiler {

/// Writes Options::dump_output at once, without waiting for the compilation to succeed. The
/// resources are the program's; those from `first_global` on are global classes.
void write_dump(Compilation& compilation, std::span<const classfile::Resource> resources,
                size_t first_global);

}  // namespace dexlab::compiler
