// The string in each output file that says how it was made.
#pragma once

#include "compiler/driver/compilation.h"

namespace dexlab::compiler {

std::string own_marker(const Compilation& compilation);

/// Whether a marker is that of one of our intermediate builds.
bool is_intermediate_marker(std::string_view marker);

}  // namespace dexlab::compiler
