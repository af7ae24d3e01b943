// What a compiler dump has besides D8's entries if the compilation shrinks.
#pragma once

#include "compiler/driver/compilation.h"
#include "formats/archive/zip_writer.h"

namespace dexlab::compiler {

/// Adds all the rules as one file, and the mapping of -applymapping.
void dump_rules(Compilation& compilation, ZipWriter& dump);

/// Adds them as one jar must have them to give the same output: each name once, with the files of a
/// service joined. Files of rules are left out, as dump_rules() has their content.
void dump_data_resources(Compilation& compilation, ZipWriter& program);

}  // namespace dexlab::compiler
