// What an earlier compile left in an output folder, and a device or a merge would take for new.
#pragma once

#include "compiler/driver/compilation.h"

namespace dexlab::compiler {

/// Paths in the --output folder: each classesN.dex that is not written again, or, with a file for
/// each class or class file, the helpers that were made for a class that is compiled now, and are
/// not written again.
std::vector<std::string> stale_dex_files(const Compilation& compilation);

/// Paths in the --globals-output folder, for output files that need no global class any more.
std::vector<std::string> stale_globals_files(const Compilation& compilation);

}  // namespace dexlab::compiler
