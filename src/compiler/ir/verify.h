#pragma once

#include <string>

#include "compiler/ir/function.h"

namespace dexlab::ir {

/// Checks what every pass may rely on: that blocks and edges are well formed, that each definition
/// dominates its uses, and that operands and results are of the kinds that their operation takes.
/// Returns the first fault, in the names of to_text(), or an empty string.
std::string find_fault(Function& function);

}  // namespace dexlab::ir
