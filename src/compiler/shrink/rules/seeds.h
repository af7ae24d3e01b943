// The text of -printseeds, in R8's format.
#pragma once

#include <string>

#include "compiler/shrink/rules/rule_matcher.h"

namespace dexlab::shrink {

/// A line for each item that the rules keep. R8 lists what they kept in the end, so `matches` are
/// those that took effect: of -if rules too, and only of live items whose precondition held.
std::string print_seeds(std::span<const Match> matches,
                        const keep_rules::Configuration& configuration,
                        const program::Hierarchy& hierarchy);

}  // namespace dexlab::shrink
