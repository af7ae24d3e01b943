// Makes a comparison of two commits agree with `detect` about whose doing a change is.
#pragma once

#include "analysis/comparison.h"

namespace dexlab::analysis {

/// Where a sweep measured a comparison's very commits in turns, its ratio becomes theirs. Where
/// every step between the commits is the machine's or unclear, its `attribution` says so.
void attribute_causes(const history::Store& store, std::span<Comparison> comparisons);

}  // namespace dexlab::analysis
