#include "lab/workflows/sweep.h"

#include <algorithm>
#include <array>
#include <ctime>
#include <deque>
#include <set>

#include "lab/bench/side_by_side.h"

namespace dexlab::workflows {

using analysis::Question;
using bench::Checkout;
using history::Commit;
using history::Series;

namespace {

/// A job, with the series that it gives and that are not known to be exact.
struct Subject {
  bench::Job job;
  std::vector<Series> series;
};

std::vector<Subject> subjects_of(const bench::Lab& lab, const history::Store& store) {
  const std::vector<Series> all = store.series();
  std::vector<Subject> subjects;
  for (const bench::Trial& trial : lab.selected_trials()) {
    for (const bench::Job& job : trial) {
      Subject& subject = subjects.emplace_back(Subject{job});
      std::ranges::copy_if(all, std::back_inserter(subject.series), [&](const Series& series) {
        return series.machine == lab.machine_name() && series.toolchain == job.toolchain &&
               (series.parent.empty() ? series.benchmark : series.parent) == job.benchmark->name &&
               analysis::kind_of(series) != analysis::SeriesKind::kExact;
      });
    }
  }
  return subjects;
}

class Confirmer {
 public:
  Confirmer(const bench::Lab& lab, history::Store& store, std::span<const Commit> commits,
            const ConfirmOptions& options, const bench::Listener& listener)
      : lab_(lab),
        store_(store),
        options_(options),
        listener_(listener),
        subjects_(subjects_of(lab, store)) {
    for (const Commit& commit : commits) swept_.insert(commit.hash);
  }

  /// Seeks the answer to every open question that is new. Returns whether there was one.
  bool answer_questions() {
    // By their commits first, so that one pair of builds serves every benchmark.
    std::map<std::tuple<std::string, std::string, size_t>, std::vector<Question>> open;
    analysis::ChangeFinder finder(store_);
    for_each_headline(
        [&](size_t subject, const Series& series, std::span<const history::Point> points) {
          for (Question& question : finder.questions(series, points)) {
            if (!swept_.contains(question.step_commit)) continue;
            if (!asked_.emplace(series.id, question.before, question.after).second) continue;
            if (can_repeat(question, points))
              open[{question.before, question.after, subject}].push_back(question);
          }
        });
    for (const auto& [key, questions] : open) {
      try {
        measure(subjects_[std::get<2>(key)], questions);
      } catch (const bench::Failure& failure) {
        if (listener_.on_warning) {
          listener_.on_warning(
              fmt::format("a step could not be measured in turns: {}", failure.what()));
        }
      }
    }
    return !open.empty();
  }

  std::vector<analysis::Change> changes() const {
    std::vector<analysis::Change> found;
    analysis::ChangeFinder finder(store_);
    for_each_headline([&](size_t, const Series& series, std::span<const history::Point> points) {
      std::ranges::copy_if(finder.find(series, points), std::back_inserter(found),
                           [&](auto& change) { return swept_.contains(change.commit.hash); });
    });
    return found;
  }

 private:
  void for_each_headline(
      FunctionRef<void(size_t, const Series&, std::span<const history::Point>)> visit) const {
    for (size_t subject = 0; subject < subjects_.size(); ++subject) {
      for (const Series& series : subjects_[subject].series) {
        if (!analysis::is_headline(series.metric) || analysis::is_app_size(series)) continue;
        visit(subject, series, store_.points(series.id, {.baselines_only = true}));
      }
    }
  }

  /// Without a `build`, a run in the user's checkout may have measured a program that was built by
  /// hand. Two worktrees would then run one and the same, and clear a commit that is guilty.
  bool can_repeat(const Question& question, std::span<const history::Point> points) const {
    for (const std::string& hash : {question.before, question.after}) {
      if (!lab_.repository().resolve(hash)) return false;
      const auto was_in_checkout = [&](const history::Point& point) {
        return point.commit == hash && !store_.run(point.run_id).in_worktree;
      };
      if (lab_.suite().build.empty() && std::ranges::any_of(points, was_in_checkout)) {
        warn_of_missing_build();
        return false;
      }
    }
    return true;
  }

  void warn_of_missing_build() const {
    if (std::exchange(has_warned_, true) || !listener_.on_warning) return;
    listener_.on_warning(
        "the suite has no 'build', so steps between runs that no sweep made are not measured in "
        "turns");
  }

  /// The last few builds are kept, since narrowing a range comes back to its ends.
  std::shared_ptr<const Checkout> built(const std::string& hash) {
    constexpr size_t kKeptBuilds = 4;
    const auto kept =
        std::ranges::find_if(builds_, [&](auto& build) { return build.first == hash; });
    if (kept != builds_.end()) return kept->second;
    if (builds_.size() == kKeptBuilds) builds_.pop_front();
    const analysis::Revision revision{lab_.repository().commit(hash)};
    return builds_.emplace_back(hash, std::make_shared<Checkout>(lab_, revision, listener_)).second;
  }

  void measure(const Subject& subject, std::span<const Question> questions) {
    const Question& pair = questions.front();
    const std::array sides = {built(pair.before), built(pair.after)};
    const auto deadline = std::chrono::steady_clock::now() + options_.patience;
    const auto are_settled = [&](std::span<const bench::Rounds> so_far) {
      return std::chrono::steady_clock::now() > deadline ||
             std::ranges::all_of(questions, [&](const Question& one) {
               return analysis::are_turns_settled(so_far[0].of(one.series),
                                                  so_far[1].of(one.series), one.claimed);
             });
    };
    const std::vector<bench::Rounds> rounds = bench::measure_in_turns(
        std::array{sides[0].get(), sides[1].get()}, subject.job, options_.most_rounds, listener_,
        are_settled, bench::TurnLength::kShortest);
    store_.transaction([&] {
      for (const Series& series : subject.series) {
        const analysis::Samples before = rounds[0].of(series);
        const analysis::Samples after = rounds[1].of(series);
        if (before.empty() || after.empty()) continue;
        store_.add_confirmation(series, {pair.before,
                                         pair.after,
                                         {before.begin(), before.end()},
                                         {after.begin(), after.end()},
                                         std::time(nullptr)});
      }
    });
  }

  const bench::Lab& lab_;
  history::Store& store_;
  const ConfirmOptions& options_;
  const bench::Listener& listener_;
  std::vector<Subject> subjects_;
  std::set<std::string> swept_;
  std::set<std::tuple<int64_t, std::string, std::string>> asked_;
  std::deque<std::pair<std::string, std::shared_ptr<const Checkout>>> builds_;
  mutable bool has_warned_ = false;
};

}  // namespace

std::vector<Commit> commits_to_sweep(const bench::Repository& repository, const std::string& range,
                                     const Thinning& thinning) {
  std::vector<Commit> all = repository.commits(range, thinning.first_parent);
  if (all.empty()) fail("'{}' holds no commit; a range is OLD..NEW, without OLD", range);
  std::vector<Commit> chosen;
  for (size_t back = 0; back < all.size() && chosen.size() < thinning.last;
       back += thinning.every) {
    chosen.push_back(std::move(all[all.size() - 1 - back]));
  }
  std::ranges::reverse(chosen);
  return chosen;
}

std::vector<analysis::Change> confirm_steps(const bench::Lab& lab, history::Store& store,
                                            std::span<const Commit> commits,
                                            const ConfirmOptions& options,
                                            const bench::Listener& listener) {
  Confirmer confirmer(lab, store, commits, options, listener);
  bool has_measured = false;
  while (confirmer.answer_questions()) has_measured = true;
  return has_measured ? confirmer.changes() : std::vector<analysis::Change>();
}

}  // namespace dexlab::workflows
