// The runs that the gate adds to the history, so that it blames a commit for its own change alone.
#pragma once

#include "lab/analysis/gate/gate.h"
#include "lab/workflows/commit_suites.h"

namespace dexlab::workflows {

class GateRuns {
 public:
  /// `store` is opened anew, for writing, when there is something to add.
  GateRuns(const CommitSuites& suites, history::Store& store, bench::Listener listener,
           std::function<void(const std::string&)> on_note);

  /// Measures the selected benchmarks that `base` lacks. `stored` is the verdict without them. A
  /// base on the main line needs runs that can be a baseline. Returns the benchmarks that failed.
  std::vector<analysis::Failure> complete_base(const history::Commit& base, bool is_on_main,
                                               const analysis::GateReport& stored,
                                               const analysis::Selection& selection);

  /// A worktree has no untracked files. So where a size grew from a baseline that was measured in
  /// one to a run in a checkout that has such files, this measures the revision in a worktree too.
  void measure_like_baseline(const bench::Repository& repository,
                             const analysis::GateReport& report);

 private:
  bool follows_the_checkout(const analysis::GateReport& stored, const std::string& benchmark) const;
  bench::Outcome measure(const history::Commit& commit, bench::LabOptions options,
                         const std::string& reason);

  const CommitSuites& suites_;
  history::Store& store_;
  bench::Listener listener_;
  std::function<void(const std::string&)> on_note_;
};

}  // namespace dexlab::workflows
