#include "lab/bench/side_by_side.h"

#include "lab/bench/trial.h"

namespace dexlab::bench {

namespace fs = std::filesystem;
using history::Result;
using history::Status;

namespace {

/// The shorter a turn, the less the machine changes within a round. But a turn starts afresh, so
/// one that has to set up or to warm a JVM needs all its iterations to be worth that.
/// What the command line asks for stands.
Job turn_of(Job job, int round, const Settings& overrides) {
  job.processes = overrides.processes.value_or(1);
  if (!job.benchmark->setup.empty() || (job.spec != nullptr && job.spec->warm)) return job;
  job.iterations = overrides.iterations.value_or(1);
  if (round > 0) job.warmups = 0;
  return job;
}

}  // namespace

Checkout::Checkout(const Lab& lab, const analysis::Revision& revision, const Listener& listener)
    : lab_(lab), listener_(listener), name_(history::short_hash(revision.commit.hash)) {
  check_interrupt();
  const Repository& repository = lab.repository();
  if (!revision.dirty) {
    worktree_.emplace(repository, revision.commit.hash, scratch_);
  } else if (repository.resolve("HEAD") != revision.commit.hash || !repository.is_dirty()) {
    fail("{} was run with uncommitted changes that the checkout no longer has", name_);
  }
  const fs::path root = worktree_ ? worktree_->root() : lab.repository().root();
  place_ = lab.place_in(root).with("DEXLAB_COMMIT", revision.commit.hash);

  const Suite& suite = lab.suite();
  if (suite.build.empty()) return;
  if (listener.on_activity) listener.on_activity({.text = "building " + name_, .is_build = true});
  try {
    Launcher().run(place_->in(root).process(suite.build, suite.build_timeout),
                   "the build of " + name_);
  } catch (const Error& error) {
    throw Failure(Status::kBuildFailed, error.what());
  }
}

std::vector<Result> Checkout::measure(const Job& job) const {
  const Trial trial = {job};
  Progress unshown({});
  unshown.begin_commit({&trial, 1});
  std::vector<Result> results;
  run_trial(trial,
            {.suite = lab_.suite(),
             .place = *place_,
             .progress = unshown,
             .finish = [&](const Job&, std::vector<Result> all) { results = std::move(all); },
             .warn =
                 [&](const std::string& text) {
                   if (listener_.on_warning) listener_.on_warning(text);
                 }});
  for (const Result& result : results) {
    if (result.status == Status::kOk) continue;
    throw Failure(result.status,
                  fmt::format("{} at {}: {}", result.benchmark, name_, result.message));
  }
  return results;
}

void Rounds::add(std::span<const Result> results) {
  for (const Result& result : results) {
    for (const history::Measurement& measurement : result.measurements) {
      values_[{result.benchmark, measurement.metric}].push_back(
          analysis::trimmed_mean(measurement.samples).value);
    }
  }
}

analysis::Samples Rounds::of(const history::Series& series) const {
  const auto found = values_.find({series.benchmark, series.metric});
  return found == values_.end() ? analysis::Samples() : found->second;
}

std::vector<Rounds> measure_in_turns(std::span<const Checkout* const> checkouts, const Job& job,
                                     int most_rounds, const Listener& listener,
                                     FunctionRef<bool(std::span<const Rounds>)> is_settled,
                                     TurnLength length) {
  // Every look at the numbers is a chance to stop on a fluke, so there are few.
  constexpr int kRoundsBetweenLooks = 4;
  std::string names;
  for (const Checkout* checkout : checkouts)
    names += (names.empty() ? "" : ", ") + checkout->name();

  // Each checkout may have a suite of its own.
  std::vector<Job> jobs;
  for (const Checkout* checkout : checkouts) {
    const history::Series series = {.benchmark = job.benchmark->name, .toolchain = job.toolchain};
    jobs.push_back(job_of(checkout->lab(), series).value_or(job));
  }

  std::vector<Rounds> rounds(checkouts.size());
  for (int round = 0; round < most_rounds; ++round) {
    if (round >= kLeastRounds && round % kRoundsBetweenLooks == 0 && is_settled(rounds)) break;
    if (listener.on_activity) {
      listener.on_activity(
          {.text = fmt::format("{} at {}, round {}", job.benchmark->name, names, round + 1)});
    }
    for (size_t turn = 0; turn < checkouts.size(); ++turn) {
      const size_t next = (round + turn) % checkouts.size();
      const Checkout& checkout = *checkouts[next];
      static const Settings kUnset;
      const Settings& asked = length == TurnLength::kShortest ? kUnset : checkout.lab().overrides();
      rounds[next].add(checkout.measure(turn_of(jobs[next], round, asked)));
    }
  }
  return rounds;
}

std::optional<Job> job_of(const Lab& lab, const history::Series& series) {
  const std::string& name = series.parent.empty() ? series.benchmark : series.parent;
  for (const Trial& trial : plan_trials(lab.suite(), {}, lab.overrides())) {
    for (const Job& job : trial) {
      if (job.benchmark->name == name && job.toolchain == series.toolchain) return job;
    }
  }
  return std::nullopt;
}

}  // namespace dexlab::bench
