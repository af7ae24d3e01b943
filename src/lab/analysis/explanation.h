// Where a change happened: in which phases, sections, packages, classes and files.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lab/analysis/gate/gate.h"
#include "lab/analysis/part_changes.h"
#include "lab/analysis/phases.h"

namespace dexlab::analysis {

/// One benchmark, for one toolchain and machine. What either side did not record is empty.
struct Explanation {
  std::string benchmark;
  std::string toolchain;
  std::string machine;
  std::string baseline;             ///< The hash of the commit that it is compared with.
  std::vector<Comparison> metrics;  ///< The selected ones.
  std::optional<PhaseComparison> timing;
  std::vector<MovedPhase> phases;
  /// Each lists only what moved, largest movement first.
  std::vector<SizeChange> sections;
  std::vector<SizeChange> packages;
  std::vector<SizeChange> classes;
  PartChanges parts;
};

/// As rank_phases, but no phase is blamed for a change that the comparison of the wall time, if
/// there is one, puts down to the machine.
std::vector<MovedPhase> moved_phases(const PhaseComparison& timing, const Comparison* wall_time);

/// Every selected benchmark that was measured at `after` and at `before` or, without that, at a
/// baseline. Those whose metrics moved most come first.
std::vector<Explanation> explain(const history::Store& store, const std::optional<Revision>& before,
                                 const Revision& after, const Selection& selection = {});

/// The same, for the benchmarks that regressed or are over a limit in `report`.
std::vector<Explanation> explain_regressions(const history::Store& store,
                                             const std::optional<Revision>& before,
                                             const GateReport& report, Selection selection);

}  // namespace dexlab::analysis
