// The benchmarks that gave no result at a revision, and when each last gave one.
#pragma once

#include "lab/analysis/gate/gate.h"

namespace dexlab::analysis {

struct Breakage {
  Failure failure;
  /// The nearest ancestor with a result that can be a baseline.
  std::optional<history::Commit> last_passed;
};

std::vector<Breakage> find_breakages(const history::Store& store, const Revision& revision,
                                     const Selection& selection);

}  // namespace dexlab::analysis
