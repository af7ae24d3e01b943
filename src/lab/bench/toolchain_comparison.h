#pragma once

#include "lab/analysis/comparison.h"
#include "lab/bench/lab.h"

namespace dexlab::bench {

/// Each selected metric of toolchain `after` against the same of `before`. Their iterations took
/// turns, so they are compared in pairs, and drift that both saw cancels.
std::vector<analysis::Comparison> compare_toolchains(const Outcome& outcome,
                                                     std::string_view before,
                                                     std::string_view after,
                                                     const analysis::Selection& selection);

}  // namespace dexlab::bench
