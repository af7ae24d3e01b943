// Reads the options that have a class specification.
#pragma once

#include "formats/keep_rules/rule.h"
#include "formats/keep_rules/scanner.h"

namespace dexlab::keep_rules {

/// The word after a '-' that has been read.
std::string_view read_option_name(Scanner& scanner);

/// The rest of the option of this name, which begins at `offset`; nothing if it is another kind of
/// option. The origin, the position and the text are left for the caller.
std::optional<Rule> read_rule(std::string_view option, Scanner& scanner, size_t offset);

}  // namespace dexlab::keep_rules
