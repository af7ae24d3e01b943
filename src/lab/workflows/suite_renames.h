// A change may rename a benchmark or a toolchain in the suite, and `dexlab history rename` in the
// history. The suites of earlier commits still have the old name, and must be run under the new.
#pragma once

#include <map>
#include <span>

#include "lab/bench/suite/suite.h"
#include "lab/history/model.h"

namespace dexlab::workflows {

struct SuiteRenames {
  /// From the old name to the new.
  std::map<std::string, std::string> benchmarks;
  std::map<std::string, std::string> toolchains;

  bench::Suite applied_to(bench::Suite suite) const;
};

/// A name was renamed if only `before` has it and no series of the history (`known`) does, while
/// another, which only `after` has, goes back to earlier commits (`continued`).
SuiteRenames find_renames(const bench::Suite& before, const bench::Suite& after,
                          std::span<const history::Series> known,
                          std::span<const history::Series> continued);

}  // namespace dexlab::workflows
