#include "lab/bench/bisect.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <tuple>

#include "lab/analysis/exactness.h"
#include "lab/bench/side_by_side.h"
#include "lab/history/metrics.h"

namespace dexlab::bench {

using analysis::Level;
using analysis::Ratio;
using history::Commit;
using history::Series;

namespace {

/// Measures a commit into the history, unless it is there. Returns why that failed, or "".
std::string ensure_measured(Lab& lab, const Commit& commit) {
  const Outcome outcome = lab.measure_commit(commit.hash);
  for (const Measured& measured : outcome.results) {
    if (measured.result.status != history::Status::kOk) return measured.result.message;
  }
  return "";
}

analysis::Revision stored(const history::Store& store, const Commit& commit) {
  return {store.find_commit(commit.hash).value_or(commit)};
}

/// Tells commits apart. Each call throws a Failure if a commit cannot be built or measured.
class Judge {
 public:
  virtual ~Judge() = default;
  virtual Ratio compare(const Commit& before, const Commit& after) = 0;
  /// Which end of the range a commit is like.
  virtual Level place(const Commit& commit) = 0;
};

class ExactJudge : public Judge {
 public:
  ExactJudge(Lab& lab, const history::Store& store, const Series& series, const Commit& old_end,
             const Commit& new_end)
      : lab_(lab),
        store_(store),
        series_(series),
        old_(value_at(old_end)),
        new_(value_at(new_end)) {}

  Ratio compare(const Commit& before, const Commit& after) override {
    using analysis::Estimate;
    const Estimate old_value = Estimate::exact(value_at(before));
    return analysis::ratio_of(old_value, Estimate::exact(value_at(after)));
  }

  Level place(const Commit& commit) override {
    const double value = value_at(commit);
    return std::abs(value - new_) <= std::abs(value - old_) ? Level::kNew : Level::kOld;
  }

 private:
  double value_at(const Commit& commit) {
    const std::string failure = ensure_measured(lab_, commit);
    if (const auto point =
            analysis::RevisionReader(store_, stored(store_, commit)).point(series_)) {
      return analysis::trimmed_mean(point->samples).value;
    }
    throw Failure(
        history::Status::kFailed,
        fmt::format("{} has no {} at {}{}{}", series_.benchmark, series_.metric,
                    history::short_hash(commit.hash), failure.empty() ? "" : ": ", failure));
  }

  Lab& lab_;
  const history::Store& store_;
  const Series& series_;
  double old_;
  double new_;
};

class NoisyJudge : public Judge {
 public:
  NoisyJudge(const Lab& lab, const Series& series, const Commit& old_end, const Commit& new_end,
             int most_rounds, const Listener& listener)
      : lab_(lab), series_(series), most_rounds_(most_rounds), listener_(listener) {
    const std::optional<Job> job = job_of(lab, series);
    if (!job) fail("{} has no benchmark {}", lab.suite().file.string(), series.benchmark);
    job_ = *job;
    old_end_ = build(old_end);
    new_end_ = build(new_end);
  }

  Ratio compare(const Commit& before, const Commit& after) override {
    const std::array built = {build(before), build(after)};
    const auto ratio_in = [&](std::span<const Rounds> rounds) {
      return analysis::paired_ratio_of(values(rounds[0]), values(rounds[1]));
    };
    return ratio_in(measure_in_turns(
        std::array{built[0].get(), built[1].get()}, job_, most_rounds_, listener_,
        [&](std::span<const Rounds> rounds) { return ratio_in(rounds).p_value < kClear; }));
  }

  Level place(const Commit& commit) override {
    const Built built = build(commit);
    // The commit against the midpoint of the ends, round by round.
    const auto against_midpoint = [&](std::span<const Rounds> rounds) {
      std::vector<double> midpoints;
      const analysis::Samples old_values = values(rounds[0]);
      const analysis::Samples new_values = values(rounds[2]);
      for (size_t i = 0; i < std::min(old_values.size(), new_values.size()); ++i) {
        midpoints.push_back((old_values[i] + new_values[i]) / 2);
      }
      return analysis::paired_ratio_of(midpoints, values(rounds[1]));
    };
    const auto of_ends = [&](std::span<const Rounds> rounds) {
      return analysis::paired_ratio_of(values(rounds[0]), values(rounds[2]));
    };
    const std::vector<Rounds> rounds = measure_in_turns(
        std::array{old_end_.get(), built.get(), new_end_.get()}, job_, most_rounds_, listener_,
        [&](std::span<const Rounds> so_far) {
          return against_midpoint(so_far).p_value < kClear && of_ends(so_far).significant();
        });
    const bool is_new = (against_midpoint(rounds).value > 1) == (of_ends(rounds).value > 1);
    (is_new ? nearest_new_ : nearest_old_) = built;
    return is_new ? Level::kNew : Level::kOld;
  }

 private:
  using Built = std::shared_ptr<const Checkout>;

  /// One wrong answer sends a bisection astray for good, so it asks for more than a gate does.
  static constexpr double kClear = 0.002;

  Built build(const Commit& commit) {
    Built built = builds_[commit.hash].lock();
    if (!built) built = std::make_shared<Checkout>(lab_, analysis::Revision{commit}, listener_);
    builds_[commit.hash] = built;
    return built;
  }

  analysis::Samples values(const Rounds& rounds) const {
    if (!rounds.of(series_).empty()) return rounds.of(series_);
    throw Failure(history::Status::kFailed,
                  fmt::format("{} reports no {}", series_.benchmark, series_.metric));
  }

  const Lab& lab_;
  const Series& series_;
  int most_rounds_;
  const Listener& listener_;
  Job job_;
  std::map<std::string, std::weak_ptr<const Checkout>> builds_;
  // Only the builds that can be needed again are kept on disk.
  Built old_end_;
  Built new_end_;
  Built nearest_old_;
  Built nearest_new_;
};

Level try_to_place(Judge& judge, const Commit& commit, const Listener& listener) {
  try {
    return judge.place(commit);
  } catch (const Failure& failure) {
    if (listener.on_warning) listener.on_warning(failure.what());
    return Level::kUnknown;
  }
}

/// A parent of the suspect if one was tried, since the last commit tried may be on another branch.
Commit last_at_old_level(const Commit& suspect, const std::vector<Commit>& found_old) {
  for (const std::string& parent : suspect.parents) {
    const auto found = std::ranges::find(found_old, parent, &Commit::hash);
    if (found != found_old.end()) return *found;
  }
  return found_old.back();
}

}  // namespace

Series most_changed_series(Lab& lab, history::Store& store, const Commit& old_end,
                           const Commit& new_end, const analysis::Selection& selection) {
  for (const Commit* end : {&old_end, &new_end}) {
    const std::string failure = lab.measure_commit(end->hash).build_failure;
    if (failure.empty()) continue;
    fail("{} cannot be an end of the range: {}", history::short_hash(end->hash), failure);
  }
  std::vector<analysis::Comparison> comparisons =
      analysis::compare_revisions(store, stored(store, old_end), stored(store, new_end), selection);
  std::erase_if(comparisons, [&](const analysis::Comparison& one) {
    return !one.before || one.series.toolchain == kYardstickToolchain || !job_of(lab, one.series);
  });
  if (comparisons.empty()) fail("no selected series has results at both ends of the range");

  // Stored runs may be too noisy to show the change; then wall time is the likeliest to have it.
  return std::ranges::max(
             comparisons, {},
             [](const analysis::Comparison& one) {
               const bool changed =
                   one.ratio.significant() &&
                   one.ratio.reaches(one.exact ? analysis::kDefaultFloor : analysis::kNoisyFloor);
               const std::string& metric = one.series.metric;
               const bool is_usual = metric == history::metric::kWallTime ||
                                     (changed && metric == history::metric::kDexSize);
               return std::tuple(changed, is_usual, std::abs(one.ratio.value - 1));
             })
      .series;
}

Bisection bisect(Lab& lab, history::Store& store, const Series& series, const Commit& old_end,
                 const Commit& new_end, const BisectOptions& options, const Listener& listener) {
  analysis::Candidates candidates(
      lab.repository().commits(old_end.hash + ".." + new_end.hash, options.first_parent));
  const bool exact = analysis::is_exact(store, series);
  std::unique_ptr<Judge> judge;
  if (exact) {
    judge = std::make_unique<ExactJudge>(lab, store, series, old_end, new_end);
  } else {
    judge =
        std::make_unique<NoisyJudge>(lab, series, old_end, new_end, options.most_rounds, listener);
  }

  Bisection result{.series = series, .exact = exact, .overall = judge->compare(old_end, new_end)};
  if (result.overall.p_value > 0.01 || !result.overall.reaches(options.floor)) return result;

  std::vector<Commit> found_old = {old_end};
  while (const std::optional<Commit> next = candidates.next()) {
    const Level level = try_to_place(*judge, *next, listener);
    candidates.mark(next->hash, level);
    if (level == Level::kOld) found_old.push_back(*next);
    ++result.probes;
    if (options.on_probe) options.on_probe(*next, level, candidates.remaining().size());
  }

  result.suspects = candidates.remaining();
  result.previous = last_at_old_level(result.suspects.front(), found_old);
  result.step =
      result.probes == 0 ? result.overall : judge->compare(result.previous, result.suspects.back());
  judge.reset();
  ensure_measured(lab, result.previous);
  ensure_measured(lab, result.suspects.back());
  return result;
}

}  // namespace dexlab::bench
