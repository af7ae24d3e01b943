#include "bench/remeasure.h"

#include <algorithm>
#include <array>

#include "bench/side_by_side.h"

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

Plan plan(const Suite& suite, std::span<Comparison* const> comparisons,
          const RemeasureOptions& options, const Listener& listener) {
  Plan tasks;
  for (Comparison* const one : comparisons) {
    const Comparison& comparison = *one;
    if (comparison.before ? comparison.exact : !options.baseline) continue;
    const history::Series& series = comparison.series;
    if (const std::optional<Job> job = job_of(suite, series)) {
      const auto& baseline = comparison.before ? comparison.before->commit : options.baseline->hash;
      Task& task = tasks[baseline].try_emplace(job->ordinal, Task{*job}).first->second;
      task.comparisons.push_back(one);
    } else if (listener.on_warning) {
      listener.on_warning(fmt::format("{} has no {} with {}, so its {} is judged as stored",
                                      suite.file.filename().string(), series.benchmark,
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
  comparison.exact = analysis::kind_of(comparison.series) == analysis::SeriesKind::kExact;
  comparison.runs_before = 1;
  comparison.rounds = after.size();
}

}  // namespace

void remeasure(const Lab& lab, const analysis::Revision& revision,
               std::span<Comparison* const> comparisons, const RemeasureOptions& options,
               const Listener& listener) {
  const Plan tasks_by_baseline = plan(lab.suite(), comparisons, options, listener);
  if (tasks_by_baseline.empty()) return;
  const Checkout after(lab, revision, listener);
  for (const auto& [baseline, tasks] : tasks_by_baseline) {
    const Checkout before(lab, {lab.repository().commit(baseline)}, listener);
    for (const auto& entry : tasks) {
      const Task& task = entry.second;
      const auto start = std::chrono::steady_clock::now();
      const auto are_settled = [&](std::span<const Rounds> rounds) {
        if (options.patience && std::chrono::steady_clock::now() - start > *options.patience)
          return true;
        return std::ranges::all_of(task.comparisons, [&](const Comparison* one) {
          return analysis::is_settled(one->series, rounds[0].of(one->series),
                                      rounds[1].of(one->series), options.policy,
                                      options.series_count);
        });
      };
      const std::vector<Rounds> rounds = measure_in_turns(
          std::array{&before, &after}, task.job, options.most_rounds, listener, are_settled);
      for (Comparison* one : task.comparisons) {
        update(*one, baseline, rounds[0].of(one->series), rounds[1].of(one->series));
      }
    }
  }
}

}  // namespace dexlab::bench
