#include "lab/bench/remeasure.h"

#include <algorithm>
#include <array>

#include "lab/analysis/exactness.h"
#include "lab/bench/side_by_side.h"

namespace dexlab::bench {

using analysis::Comparison;
using analysis::Samples;

namespace {

/// The series that one job gives.
struct Task {
  Job job;
  std::vector<Comparison*> comparisons;
};

/// By the baseline's hash, then in the suite's order.
using Plan = std::map<std::string, std::map<size_t, Task>>;

Plan plan(const Lab& lab, std::span<Comparison> comparisons, const Listener& listener) {
  Plan tasks;
  for (Comparison& comparison : comparisons) {
    if (!comparison.before || comparison.exact) continue;
    const history::Series& series = comparison.series;
    if (const std::optional<Job> job = job_of(lab, series)) {
      const auto& baseline = comparison.before->commit;
      Task& task = tasks[baseline].try_emplace(job->ordinal, Task{*job}).first->second;
      task.comparisons.push_back(&comparison);
    } else if (listener.on_warning) {
      listener.on_warning(fmt::format("{} has no {} with {}, so its {} is judged as stored",
                                      lab.suite().file.filename().string(), series.benchmark,
                                      series.toolchain, series.metric));
    }
  }
  return tasks;
}

void update(Comparison& comparison, const std::string& baseline, Samples before, Samples after) {
  if (before.empty() || after.empty()) return;
  comparison.before = {.commit = baseline, .samples = {before.begin(), before.end()}};
  comparison.after.samples.assign(after.begin(), after.end());
  comparison.ratio = analysis::paired_ratio_of(before, after);
  comparison.exact =
      analysis::is_exact(comparison.series, {&*comparison.before, 1}, comparison.after);
  comparison.runs_before = 1;
  comparison.rounds = after.size();
}

void settle(const Task& task, const std::array<const Checkout*, 2>& sides,
            const std::string& baseline, const RemeasureOptions& options,
            const Listener& listener) {
  const auto start = std::chrono::steady_clock::now();
  const auto are_settled = [&](std::span<const Rounds> rounds) {
    if (options.patience && std::chrono::steady_clock::now() - start > *options.patience)
      return true;
    return std::ranges::all_of(task.comparisons, [&](const Comparison* one) {
      return analysis::is_settled(one->series, rounds[0].of(one->series), rounds[1].of(one->series),
                                  options.policy, options.series_count);
    });
  };
  const std::vector<Rounds> rounds =
      measure_in_turns(sides, task.job, options.most_rounds, listener, are_settled);
  for (Comparison* one : task.comparisons) {
    update(*one, baseline, rounds[0].of(one->series), rounds[1].of(one->series));
  }
}

}  // namespace

std::vector<analysis::Failure> remeasure(LabAt lab_at, const analysis::Revision& revision,
                                         std::span<Comparison> comparisons,
                                         const RemeasureOptions& options,
                                         const Listener& listener) {
  const Lab lab = lab_at(revision);
  const Plan tasks_by_baseline = plan(lab, comparisons, listener);
  std::vector<analysis::Failure> failures;
  const auto record = [&](const Task& task, const Failure& failure) {
    if (failure.status() != history::Status::kUnsupported) {
      failures.push_back({task.job.benchmark->name, task.job.toolchain,
                          task.comparisons.front()->series.machine, failure.status(),
                          failure.what()});
    } else if (listener.on_warning) {
      listener.on_warning(fmt::format("{}; it is judged as stored", failure.what()));
    }
  };
  std::optional<Checkout> after;
  for (const auto& [baseline, tasks] : tasks_by_baseline) {
    const analysis::Revision old = {lab.repository().commit(baseline)};
    const Lab old_lab = lab_at(old);
    std::optional<Checkout> before;
    try {
      if (!after) after.emplace(lab, revision, listener);
      before.emplace(old_lab, old, listener);
    } catch (const Failure& unbuilt) {
      for (const auto& [ordinal, task] : tasks) record(task, unbuilt);
      continue;
    }
    for (const auto& [ordinal, task] : tasks) {
      try {
        settle(task, {&*before, &*after}, baseline, options, listener);
      } catch (const Failure& failure) {
        record(task, failure);
      }
    }
  }
  return failures;
}

}  // namespace dexlab::bench
