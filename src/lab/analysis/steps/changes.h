// The steps in a history's series, each traced to a commit or to a range of unmeasured ones.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lab/analysis/gate/ancestry.h"
#include "lab/analysis/metrics.h"
#include "lab/analysis/steps/cause.h"
#include "lab/history/store/store.h"

namespace dexlab::analysis {

struct Change {
  history::Series series;
  size_t index = 0;          ///< Of `commit`, among the series' measured commits in the window.
  history::Commit commit;    ///< The first measured at the new level.
  history::Commit previous;  ///< The last measured at the old level.
  /// The hashes of the commits that may be the cause, ancestors first: `commit`, those before it
  /// that were not measured, and neighbours that the noise does not rule out.
  std::vector<std::string> suspects;
  size_t unmeasured = 0;  ///< How many of the suspects lack a value.
  Ratio ratio;
  Direction direction = Direction::kRegression;
  bool exact = false;
  bool confirmed = true;                ///< See Step.
  std::optional<std::string> accepted;  ///< The note, if someone accepted the change.
  /// Where turns blame the commit, `ratio` is theirs; otherwise it is that of the stored runs.
  Attribution attribution;
};

/// Two commits that have to be measured in turns before a step can be believed or dismissed.
struct Question {
  history::Series series;
  std::string before;
  std::string after;
  double claimed = 1;  ///< The step's ratio.
  std::string step_commit;
};

/// Keep one for a batch of series: they share the commits that it loads.
class ChangeFinder {
 public:
  explicit ChangeFinder(const history::Store& store, double floor = kDefaultFloor);

  /// `points` are a window of `series`. Those that cannot be a baseline are ignored.
  std::vector<Change> find(const history::Series& series, std::span<const history::Point> points);
  /// Those that have no answer in the history, or an unclear one. Some may be listed twice.
  std::vector<Question> questions(const history::Series& series,
                                  std::span<const history::Point> points);

 private:
  std::vector<Change> search(const history::Series& series, std::span<const history::Point> points,
                             std::vector<Question>* questions);
  void load_commits(int64_t first_position, int64_t last_position);

  const history::Store& store_;
  double floor_;
  std::vector<history::Acceptance> acceptances_;
  Ancestry ancestry_;
  int64_t first_loaded_ = INT64_MAX;
  int64_t last_loaded_ = 0;
};

/// The changes in the latest measured commits of each selected series, oldest first.
std::vector<Change> find_changes(const history::Store& store, const Selection& selection,
                                 size_t latest_commits = SIZE_MAX, double floor = kDefaultFloor);

/// Whether a series has the two commits that a change takes.
bool can_have_changes(const history::Store& store, const history::Series& series);

/// The change that most deserves a bisection, of those that have several suspects and were neither
/// accepted nor the machine's: the latest regression, or else the latest improvement. Null if there
/// is none.
const Change* next_to_bisect(std::span<const Change> changes);

}  // namespace dexlab::analysis
