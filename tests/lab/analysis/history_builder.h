// Builds small histories: one toolchain, one machine, commits named by letters.
#pragma once

#include "lab/analysis/revision.h"
#include "lab/history/store/store.h"
#include "noise.h"
#include "testing/paths.h"

namespace dexlab::analysis {

inline history::Measurement size_of(double bytes, std::string metric = "dex_size") {
  return {.metric = std::move(metric), .unit = "bytes", .samples = {bytes}};
}

inline history::Measurement time_of(std::vector<double> samples) {
  return {.metric = "wall_time", .unit = "ns", .samples = std::move(samples)};
}

class HistoryBuilder {
 public:
  /// Adds a commit, by default as the child of the one before.
  void commit(const std::string& hash, std::vector<std::string> parents = {}) {
    if (parents.empty() && !head_.empty()) parents = {head_};
    const history::Commit added{
        .hash = hash, .title = "Commit " + hash, .time = ++clock_, .parents = std::move(parents)};
    store.add_commits({&added, 1});
    head_ = hash;
  }

  /// Adds a run of the latest commit.
  void add(history::Result result, history::Run run = {}) {
    run.commit = head_;
    run.toolchain = "d8";
    if (run.machine.empty()) run.machine = "ci";
    run.time = ++clock_;
    if (result.benchmark.empty()) result.benchmark = "App";
    store.add_result(store.add_run(run), result);
  }

  void measure(history::Measurement measurement, history::Run run = {}) {
    add({.measurements = {std::move(measurement)}}, std::move(run));
  }

  /// Ten samples that deviate by 1%, in a run that is off by `run_noise`.
  history::Measurement timed(double level, double run_noise = 0.005) {
    return time_of(noise.around(noise.around(level, run_noise, 1)[0], 0.01, 10));
  }

  Revision at(const std::string& hash, bool dirty = false) const {
    return {store.find_commit(hash).value(), dirty};
  }

  testing::TempDir folder;
  history::Store store = history::Store::open(folder / "history.db");
  Noise noise{1};

 private:
  std::string head_;
  int64_t clock_ = 1'700'000'000;
};

}  // namespace dexlab::analysis
