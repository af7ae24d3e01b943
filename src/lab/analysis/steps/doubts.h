// A second opinion for the gate: which series to measure again, and what to believe afterwards.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "lab/analysis/gate/gate.h"

namespace dexlab::analysis {

struct Doubts {
  std::vector<Comparison> comparisons;  ///< Those that measuring in turns could settle.
  bool fails_anyway = false;            ///< Whatever they show.
};

/// Only the series of `machine` can be measured again.
Doubts doubts_in(const GateReport& stored, const Policy& policy, std::string_view machine);

/// The comparisons of `stored`, with `fresh` ones in place of their counterparts.
///
/// Unless each side was `built` from its own commit, both may have run one program from outside
/// the checkout. Their being alike then clears a regression only if the old speed was seen again.
std::vector<Comparison> with_fresh(const GateReport& stored, std::span<const Comparison> fresh,
                                   bool built);

}  // namespace dexlab::analysis
