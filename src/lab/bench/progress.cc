#include "lab/bench/progress.h"

namespace dexlab::bench {

using Clock = std::chrono::steady_clock;

void Progress::begin_commit(std::span<const Trial> trials) {
  commit_count_ = std::max(commit_count_, ++commit_);
  for (auto& [job, pace] : jobs_) pace.steps_left = 0;
  for (const Trial& trial : trials) {
    for (const Job& job : trial)
      pace_of(job).steps_left = pace_of(job).steps_per_commit = job.steps();
  }
}

void Progress::begin_build(const std::string& text) {
  build_.steps_left = build_.steps_per_commit = 1;
  begin(build_, text);
}

void Progress::begin_step(const Job& job, const std::string& text) { begin(pace_of(job), text); }

void Progress::end_job(const Job& job) {
  end_step();
  pace_of(job).steps_left = 0;
}

void Progress::end_step() {
  if (current_ == nullptr) return;
  current_->seconds += std::chrono::duration<double>(Clock::now() - step_start_).count();
  ++current_->steps_done;
  --current_->steps_left;
  current_ = nullptr;
}

void Progress::begin(Pace& pace, const std::string& text) {
  end_step();
  if (show_) show_({text, commit_, commit_count_, seconds_left(), &pace == &build_});
  current_ = &pace;
  step_start_ = Clock::now();
}

std::optional<double> Progress::seconds_left() const {
  auto step_seconds = [](const Pace& pace) {
    return pace.steps_done == 0 ? 0 : pace.seconds / static_cast<double>(pace.steps_done);
  };
  auto steps_to_go = [&](const Pace& pace) {
    const auto later_commits = static_cast<int64_t>(commit_count_ - commit_);
    return static_cast<double>(pace.steps_left + (later_commits * pace.steps_per_commit));
  };

  double seconds = step_seconds(build_) * steps_to_go(build_);
  double known_step_seconds = 0;
  double known_jobs = 0;
  double unknown_steps = 0;
  for (const auto& [job, pace] : jobs_) {
    seconds += step_seconds(pace) * steps_to_go(pace);
    known_step_seconds += step_seconds(pace);
    if (pace.steps_done > 0) {
      ++known_jobs;
    } else {
      unknown_steps += steps_to_go(pace);
    }
  }
  if (known_jobs == 0) return std::nullopt;
  return seconds + (unknown_steps * known_step_seconds / known_jobs);
}

}  // namespace dexlab::bench
