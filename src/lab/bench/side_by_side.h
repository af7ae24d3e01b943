// Measures built checkouts in turns, so that a machine whose speed drifts treats them alike.
// Nothing here is stored.
#pragma once

#include <map>
#include <optional>
#include <span>

#include "lab/analysis/revision.h"
#include "lab/bench/git/worktree.h"
#include "lab/bench/lab.h"
#include "support/function_ref.h"

namespace dexlab::bench {

/// A revision, built and kept so that it can be measured again and again.
class Checkout {
 public:
  /// A commit gets a worktree; a dirty revision is the user's own files, and an Error if
  /// those have moved on. Throws a Failure if the build fails.
  Checkout(const Lab& lab, const analysis::Revision& revision, const Listener& listener);

  /// Throws a Failure if the job does not succeed.
  std::vector<history::Result> measure(const Job& job) const;

  const Lab& lab() const { return lab_; }
  const std::string& name() const { return name_; }

 private:
  const Lab& lab_;
  const Listener& listener_;
  std::string name_;
  ScratchFolder scratch_;
  std::optional<Worktree> worktree_;
  std::optional<Place> place_;
};

/// What one checkout gave: for each series, one value a round.
class Rounds {
 public:
  void add(std::span<const history::Result> results);
  /// Empty if the checkout does not report the series.
  analysis::Samples of(const history::Series& series) const;

 private:
  std::map<std::pair<std::string, std::string>, std::vector<double>> values_;
};

inline constexpr int kLeastRounds = 8;

/// Whether the iterations and processes on the command line are meant for each turn.
enum class TurnLength : uint8_t { kAsOnCommandLine, kShortest };

/// Gives each checkout one turn a round until, after kLeastRounds, `is_settled` or `most_rounds`.
/// Returns the Rounds of each, in the order of `checkouts`.
std::vector<Rounds> measure_in_turns(std::span<const Checkout* const> checkouts, const Job& job,
                                     int most_rounds, const Listener& listener,
                                     FunctionRef<bool(std::span<const Rounds>)> is_settled,
                                     TurnLength length = TurnLength::kAsOnCommandLine);

/// The suite's job that gives a series, if there is one.
std::optional<Job> job_of(const Lab& lab, const history::Series& series);

}  // namespace dexlab::bench
