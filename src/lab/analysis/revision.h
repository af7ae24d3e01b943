// What was measured at a commit, and at its ancestors.
#pragma once

#include <optional>
#include <unordered_set>
#include <vector>

#include "lab/analysis/metrics.h"
#include "lab/history/store/store.h"

namespace dexlab::analysis {

/// A commit, or a checkout of it with uncommitted changes.
struct Revision {
  history::Commit commit;
  bool dirty = false;
  std::string patch;  ///< If set, only the dirty runs with this patch; see history::Run.
};

/// The commit itself if it has a clean run; otherwise, if it has any, its latest dirty checkout.
Revision revision_at(const history::Store& store, const history::Commit& commit);

/// Reads the points of one revision. A commit that is measured again is judged by its new run.
class RevisionReader {
 public:
  RevisionReader(const history::Store& store, Revision revision);

  /// Oldest first.
  const std::vector<history::Run>& runs() const { return runs_; }

  /// The point of the latest run that has one, other than that of the given result.
  std::optional<history::Point> point(const history::Series& series,
                                      int64_t except_result = 0) const;

  /// The point that others are compared with. For a size it is the one that stands for the
  /// revision, from any machine; otherwise it is as above.
  std::optional<history::Point> baseline_point(const history::Series& series,
                                               int64_t except_result = 0) const;

  /// The points of all the revision's runs, for a size on any machine.
  std::vector<history::Point> points_anywhere(const history::Series& series) const;

  /// The points that `baseline` was chosen from, if it is on the main line.
  std::vector<history::Point> rivals_of(const history::Series& series,
                                        const history::Point& baseline) const;

  /// The points that the revision may be judged against, oldest first, so that the last is its
  /// baseline: the latest few dozen of its ancestors that are clean and on the main line, or were
  /// accepted. A dirty checkout counts its own commit among them. Those of a size are from any
  /// machine.
  std::vector<history::Point> baselines(const history::Series& series);

  const std::vector<history::Acceptance>& acceptances() const { return acceptances_; }

  /// A dirty checkout descends from its own commit.
  bool descends_from(int64_t position);

 private:
  std::vector<history::Series> group_of(const history::Series& series) const;
  std::optional<history::Point> accepted_baseline(const history::Series& series, int64_t above);

  const history::Store& store_;
  Revision revision_;
  std::vector<history::Run> runs_;
  std::vector<history::Acceptance> acceptances_;
  mutable std::optional<std::vector<history::Series>> all_series_;
  std::unordered_set<int64_t> ancestors_;
  int64_t ancestors_known_from_;
};

}  // namespace dexlab::analysis
