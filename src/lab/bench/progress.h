#pragma once

#include <chrono>
#include <functional>
#include <span>

#include "lab/bench/suite/plan.h"

namespace dexlab::bench {

/// What the lab is about to do.
struct Activity {
  std::string text;   ///< "Guava with d8, iteration 2 of 5"
  size_t commit = 0;  ///< From 1.
  size_t commit_count = 0;
  std::optional<double> seconds_left;
  bool is_build = false;
};

/// Estimates the time left from the steps so far. A job that has not run yet is taken to be as slow
/// as the average one that has.
class Progress {
 public:
  explicit Progress(std::function<void(const Activity&)> show) : show_(std::move(show)) {}

  void expect_commits(size_t count) { commit_count_ = commit_ + count; }
  void begin_commit(std::span<const Trial> trials);
  /// Each ends the step before it.
  void begin_build(const std::string& text);
  void begin_step(const Job& job, const std::string& text);
  void end_job(const Job& job);

 private:
  struct Pace {
    double seconds = 0;
    int64_t steps_done = 0;
    int64_t steps_left = 0;  ///< In this commit.
    int64_t steps_per_commit = 0;
  };

  Pace& pace_of(const Job& job) { return jobs_[{job.benchmark, job.toolchain}]; }
  void end_step();
  void begin(Pace& pace, const std::string& text);
  std::optional<double> seconds_left() const;

  std::function<void(const Activity&)> show_;
  size_t commit_ = 0;
  size_t commit_count_ = 0;
  Pace build_;
  std::map<std::pair<const BenchmarkSpec*, std::string>, Pace> jobs_;
  Pace* current_ = nullptr;
  std::chrono::steady_clock::time_point step_start_;
};

}  // namespace dexlab::bench
