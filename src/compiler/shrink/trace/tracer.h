// Finds all that the program can use, starting from the rules.
#pragma once

#include "compiler/shrink/outcome.h"
#include "compiler/shrink/rules/rule_matcher.h"
#include "compiler/shrink/trace/trace.h"

namespace dexlab::shrink {

/// `matches` are those of the rules without -if; with a matcher, it gains those of the others.
/// Unless `shrinks` is set, everything is live.
void trace_program(Trace& trace, RuleMatcher* matcher, std::vector<Match>& matches,
                   std::span<const Service> services, bool shrinks);

}  // namespace dexlab::shrink
