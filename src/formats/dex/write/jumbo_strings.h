#pragma once

#include "formats/dex/model/program.h"
#include "support/function_ref.h"

namespace dexlab::dex {

/// A copy of `code` in which const-string/jumbo loads each string whose index `needs_jumbo`, with
/// branches, switches, try ranges and debug addresses moved to match. Throws an Error, which names
/// no place, if any of those points outside the code or into an instruction.
Code widen_string_loads(const Code& code, FunctionRef<bool(StringId)> needs_jumbo, Arena& arena);

}  // namespace dexlab::dex
