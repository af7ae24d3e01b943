// Weighs what a history holds about a noisy series' steps: measurements in turns, digests and the
// control workload. Only ChangeFinder uses it.
#pragma once

#include "lab/analysis/steps/changes.h"

namespace dexlab::analysis {

class StepJudge {
 public:
  /// `line` has the positions of the commits whose values gave `steps`, and `changes` has the
  /// traced form of each step. The arguments must outlive the judge.
  StepJudge(const history::Store& store, const history::Series& series,
            std::span<const history::Point> points, const Ancestry& ancestry,
            std::span<const int64_t> line, std::span<const Step> steps,
            std::span<const Change> changes);

  /// The changes with their causes, and those that only the turns show, oldest first. Their `index`
  /// and `unmeasured` are left to the caller.
  std::vector<Change> verdicts() const;

  /// What to measure next. The answers can raise further questions.
  std::vector<Question> questions() const;

 private:
  /// A step, with the stretch of the line around it in which no other step lies.
  struct Site {
    const Step& step;
    const Change& change;
    size_t first;
    size_t last;
  };

  struct Span {
    history::Confirmation turns;
    const history::Commit* before;
    const history::Commit* after;
    std::vector<std::string> commits;  ///< Those of before..after.
    double claimed = 1;                ///< By the nearest step.

    bool holds(const std::string& hash) const;
    Attribution judged(double claim) const;
  };

  void load_spans();
  bool is_near(const Site& site, const Span& span) const;
  bool pins_a_change(const Span& span) const;
  const Span* narrowest_around(const Change& change) const;
  Attribution by_turns(const Site& site, const Span& narrowest) const;
  Change change_in(const Span& span) const;

  std::vector<history::Conditions> conditions_at(size_t first, size_t last) const;
  Attribution by_conditions(const Site& site) const;
  Attribution by_control(const Site& site) const;

  std::optional<Attribution> ask(const Site& site, int64_t before, int64_t after,
                                 std::vector<Question>& open) const;
  void narrow(const Site& site, size_t first, size_t last, std::vector<Question>& open) const;

  const history::Store& store_;
  const history::Series& series_;
  std::span<const history::Point> points_;
  const Ancestry& ancestry_;
  std::span<const int64_t> line_;
  std::vector<Site> sites_;
  std::vector<Span> spans_;  ///< The narrowest first.
};

}  // namespace dexlab::analysis
