#pragma once

#include "compiler/ir/function.h"

namespace dexlab::ir {

/// Replaces the function's contents with what to_text() wrote, or someone typed. Values and blocks
/// may have any names that begin with "%" and "b". Only the syntax is checked: find_fault() does
/// the rest. Throws an Error that names the line. The text lacks a call site's bootstrap method, so
/// invoke-custom is refused.
void parse(std::string_view text, Function& function);

}  // namespace dexlab::ir
