// The suite as each commit had it. The gate builds and runs a commit with its own suite, so that a
// change may move the build script or an input.
#pragma once

#include "lab/analysis/gate/missing.h"
#include "lab/bench/lab.h"
#include "lab/workflows/suite_renames.h"

namespace dexlab::workflows {

class CommitSuites {
 public:
  /// `today` is the file in the user's checkout. It stands in for commits that have no such file.
  CommitSuites(const bench::Repository& repository, bench::Suite today);

  /// Gives the suites of earlier commits the names that the history has now.
  void follow(SuiteRenames renames) { renames_ = std::move(renames); }

  bench::Suite at(const analysis::Revision& revision) const;

  /// A lab for that suite. Without a store it keeps nothing.
  bench::Lab lab_at(const analysis::Revision& revision, bench::LabOptions options = {},
                    history::Store* store = nullptr, bench::Listener listener = {}) const;

 private:
  /// The suite's path at a commit from which it has since been moved, or else today's.
  std::string path_at(const std::string& hash, const std::string& today) const;

  const bench::Repository& repository_;
  bench::Suite today_;
  SuiteRenames renames_;
};

/// The jobs of a suite that must give a result wherever it is run: those that are not optional.
std::set<analysis::JobName> required_jobs(const bench::Suite& suite);

}  // namespace dexlab::workflows
