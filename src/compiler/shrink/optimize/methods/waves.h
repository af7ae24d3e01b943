// Optimises every method, callees before their callers.
#pragma once

#include "compiler/shrink/optimize/methods/observations.h"
#include "compiler/shrink/rules/rule_matcher.h"

namespace dexlab::shrink {

/// Uses `observed`, and replaces it. The last such step also does what would hinder later ones.
void optimise_methods(World& world, std::span<const Match> matches, Observations& observed,
                      bool is_last);

}  // namespace dexlab::shrink
