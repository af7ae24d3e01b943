// What the shrinker has to tell its user.
#pragma once

#include <string>

#include "compiler/shrink/report/reasons.h"
#include "compiler/shrink/rules/rule_matcher.h"
#include "compiler/shrink/shrink.h"

namespace dexlab::shrink {

// `trace` is the last one. `reasons` are of the first, whose methods are those of the input.

/// The answers to -whyareyoukeeping and -whyareyounotobfuscating.
std::string answer_questions(const Trace& trace, std::span<const Match> matches, Reasons& reasons);
/// A finding for each item that -checkdiscard names and that stays. Returns why they stay.
std::string check_discarded(const Trace& trace, std::span<const Match> matches, Reasons& reasons,
                            std::vector<Finding>& into);
/// The text of -printseeds. `matches` include those of -if rules.
std::string print_seeds(const Trace& trace, std::span<const Match> matches);
/// The text of -printusage.
std::string print_usage(const Trace& trace);

/// Before pruning: a finding for each reflective use that may miss what is removed, renamed or
/// optimised.
void check_open_reflection(const Trace& trace, bool renames, bool optimises,
                           std::vector<Finding>& into);

/// After pruning: a finding for each class that the program needs and that is nowhere to be found,
/// unless -dontwarn covers it or all its users.
void find_missing_classes(const Trace& trace, std::vector<Finding>& into);

}  // namespace dexlab::shrink
