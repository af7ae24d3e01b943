// Sizes lie inside each other: instructions in the DEX files, and those in the output. A budget for
// one also speaks for the same bytes where another counts them.
#pragma once

#include <span>

#include "lab/analysis/gate/verdict.h"

namespace dexlab::analysis {

/// Passes each size that regressed and has no budget of its own, if it is part of a size that kept
/// its budget and counted its growth, or if it grew only by what such a part of it grew.
void extend_budgets_to_shared_bytes(const history::Store& store, std::span<Finding> findings,
                                    const Policy& policy);

}  // namespace dexlab::analysis
