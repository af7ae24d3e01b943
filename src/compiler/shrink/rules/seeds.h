// The text of -printseeds, in R8's format.
#pragma once

#include <string>

#include "compiler/shrink/rules/rule_matcher.h"

namespace dexlab::shrink {

/// A line for each item that the rules keep, from the result of match_unconditional().
std::string print_seeds(std::span<const Match> matches,
                        const keep_rules::Configuration& configuration,
                        const program::Hierarchy& hierarchy);

}  // namespace dexlab::shrink
