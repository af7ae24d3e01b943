// The series that a revision's baseline has and the revision lacks, so that nothing judged them.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lab/analysis/comparison.h"

namespace dexlab::analysis {

/// A benchmark, without its sub-benchmarks, and a toolchain.
using JobName = std::pair<std::string, std::string>;

JobName job_name(const history::Series& series);
JobName job_name(const history::Run& run, const history::Result& result);

/// Looks at `baseline` or, without one, at the nearest measured ancestor on the main line. That
/// one's run may have been cut short too, so jobs that are `expected`, or that the revision has,
/// are also looked for further back. A benchmark that failed at the revision is not missing.
std::vector<Comparison> find_missing(const history::Store& store, const Revision& revision,
                                     const std::optional<Revision>& baseline,
                                     const Selection& selection, std::set<JobName> expected = {});

}  // namespace dexlab::analysis
