#include "lab/analysis/gate/missing.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "lab/history/metrics.h"

namespace dexlab::analysis {
namespace {

using history::Result;
using history::Run;
using history::Series;
using history::Status;

/// How many measured ancestors are searched for a job that the nearest one lacks.
constexpr int kMostAncestors = 40;

Series series_of(const Run& run, const Result& result, const history::Measurement& measurement) {
  return {.benchmark = result.benchmark,
          .parent = result.parent,
          .metric = measurement.metric,
          .unit = measurement.unit,
          .better = measurement.better,
          .toolchain = run.toolchain,
          .machine = run.machine};
}

class MissingFinder {
 public:
  MissingFinder(const history::Store& store, const Revision& revision, const Selection& selection,
                std::set<JobName> expected)
      : store_(store), selection_(selection), wanted_(std::move(expected)) {
    const RevisionReader reader(store, revision);
    for (const Run& run : reader.runs()) {
      if (!Selection{.machines = selection.machines}.includes(run, {})) continue;
      machines_.insert(run.machine);
      for (const Result& result : store.results(run.id)) add_own(run, result);
    }
  }

  /// Notes what the runs of an earlier commit have and the revision lacks.
  void compare_with(const history::Commit& commit, std::vector<Run> runs) {
    const auto is_elsewhere = [&](const Run& run) { return !machines_.contains(run.machine); };
    // Another machine may have benchmarks of its own, so it only stands in for this one.
    if (!std::ranges::all_of(runs, is_elsewhere)) std::erase_if(runs, is_elsewhere);
    std::set<JobName> found;
    for (const Run& run : runs) {
      for (const Result& result : store_.results(run.id)) {
        const JobName job = job_name(run, result);
        if (result.status != Status::kOk || (commits_seen_ > 0 && !wanted_.contains(job))) continue;
        found.insert(job);
        if (!failed_.contains(job)) note_lacking(commit, run, result);
      }
    }
    for (const JobName& job : found) wanted_.erase(job);
    if (commits_seen_ > 0 || !found.empty()) ++commits_seen_;
  }

  bool is_done() const {
    return commits_seen_ > 0 && (wanted_.empty() || commits_seen_ >= kMostAncestors);
  }

  std::vector<Comparison> missing() const {
    std::vector<Comparison> all;
    for (const auto& [key, comparison] : missing_) all.push_back(comparison);
    return all;
  }

 private:
  /// Benchmark, toolchain, metric, unit and machine. An empty machine stands for any.
  using Key = std::tuple<std::string, std::string, std::string, std::string, std::string>;

  static Key key_of(const Series& series, const std::string& machine) {
    return {series.benchmark, series.toolchain, series.metric, series.unit, machine};
  }

  void add_own(const Run& run, const Result& result) {
    const JobName job = job_name(run, result);
    wanted_.insert(job);
    if (result.status == Status::kOk || result.status == Status::kUnsupported) {
      failed_.erase(job);
    } else {
      failed_.insert(job);
    }
    for (const history::Measurement& measurement : result.measurements) {
      const Series series = series_of(run, result, measurement);
      present_.insert({key_of(series, run.machine), key_of(series, "")});
    }
  }

  void note_lacking(const history::Commit& commit, const Run& run, const Result& result) {
    if (machines_.empty()) return;
    const bool is_here = machines_.contains(run.machine);
    for (const history::Measurement& measurement : result.measurements) {
      // The kernel decides whether instructions can be counted, and no commit does.
      if (measurement.metric == history::metric::kInstructions) continue;
      Series series = series_of(run, result, measurement);
      const Key key = key_of(series, is_here && !is_size(series) ? run.machine : "");
      if (!is_here) series.machine = *machines_.begin();
      if (present_.contains(key) || !selection_.includes(series)) continue;
      missing_[key] = {.series = series,
                       .before = history::Point{.commit = commit.hash,
                                                .position = commit.position,
                                                .run_id = run.id,
                                                .result_id = result.id,
                                                .samples = measurement.samples},
                       .ratio = {.before = trimmed_mean(measurement.samples).value},
                       .exact = is_size(series),
                       .missing = true};
    }
  }

  const history::Store& store_;
  const Selection& selection_;
  std::set<JobName> wanted_;
  std::set<JobName> failed_;
  std::set<std::string> machines_;
  std::set<Key> present_;
  std::map<Key, Comparison> missing_;
  int commits_seen_ = 0;
};

}  // namespace

JobName job_name(const Series& series) {
  return {series.parent.empty() ? series.benchmark : series.parent, series.toolchain};
}

JobName job_name(const Run& run, const Result& result) {
  return {result.parent.empty() ? result.benchmark : result.parent, run.toolchain};
}

std::vector<Comparison> find_missing(const history::Store& store, const Revision& revision,
                                     const std::optional<Revision>& baseline,
                                     const Selection& selection, std::set<JobName> expected) {
  MissingFinder finder(store, revision, selection, std::move(expected));
  if (baseline) {
    finder.compare_with(baseline->commit, RevisionReader(store, *baseline).runs());
    return finder.missing();
  }
  const auto visit = [&](const history::Commit& commit) {
    std::vector<Run> runs = store.runs_at(commit.hash);
    std::erase_if(runs, [](const Run& run) { return !run.can_be_baseline(); });
    if (!runs.empty()) finder.compare_with(commit, std::move(runs));
    return !finder.is_done();
  };
  if (!revision.dirty || visit(revision.commit)) store.visit_ancestors(revision.commit.hash, visit);
  return finder.missing();
}

}  // namespace dexlab::analysis
