// Dalvik links each DEX file's classes when it installs the file. A class whose supertype is in
// another file fails to link then, and each attempt uses up some of the small LinearAlloc buffer.
#pragma once

#include "compiler/driver/compilation.h"

namespace dexlab::compiler {

/// The positions of the classes that are not in the main file, in groups that inheritance connects.
/// Groups with a supertype in the main file come first, so that they join it if there is room.
std::vector<std::vector<size_t>> inheritance_groups(const Compilation& compilation,
                                                    const std::vector<bool>& is_in_main_file);

}  // namespace dexlab::compiler
