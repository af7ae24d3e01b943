#include "lab/workflows/gate_runs.h"

#include <algorithm>
#include <cmath>

#include "lab/bench/side_by_side.h"

namespace dexlab::workflows {
namespace {

using analysis::Comparison;
using analysis::Finding;
using analysis::GateReport;
using analysis::job_name;
using analysis::JobName;
using history::short_hash;
using history::Status;

/// The jobs that have given an answer at a commit. An empty `machine` stands for any.
std::set<JobName> jobs_done(const history::Store& store, const std::string& hash, bool is_on_main,
                            const std::string& machine) {
  std::set<JobName> jobs;
  for (const history::Run& run : store.runs_at(hash)) {
    if (is_on_main ? !run.can_be_baseline() : run.dirty) continue;
    if (!machine.empty() && run.machine != machine) continue;
    for (const history::Result& result : store.results(run.id)) {
      if (result.status != Status::kOk && result.status != Status::kUnsupported) continue;
      jobs.insert(job_name(run, result));
    }
  }
  return jobs;
}

/// Whether the best of some fresh samples is nearer the old side of a comparison than the new.
bool shows_old_level(const Comparison& stored, analysis::Samples fresh) {
  const double rank = stored.series.better == history::Better::kLower ? 0 : 100;
  const auto distance = [&](analysis::Samples side) {
    return std::abs(analysis::percentile(fresh, rank) - analysis::percentile(side, rank));
  };
  return !fresh.empty() && distance(stored.before->samples) < distance(stored.after.samples);
}

bool has_moved(const Finding& finding) {
  const Comparison& comparison = finding.comparison;
  if (!comparison.before || comparison.missing) return false;
  return comparison.exact ? comparison.ratio.value != 1 : fails(finding.verdict);
}

}  // namespace

GateRuns::GateRuns(const CommitSuites& suites, history::Store& store, bench::Listener listener,
                   std::function<void(const std::string&)> on_note)
    : suites_(suites),
      store_(store),
      listener_(std::move(listener)),
      on_note_(std::move(on_note)) {}

/// A suite without a build may run one program from outside the checkout, whatever the commit. The
/// base would then get the revision's own values, and hide any regression. So a benchmark that has
/// moved must show its old values again at its old baseline.
bool GateRuns::follows_the_checkout(const GateReport& stored, const std::string& benchmark) const {
  std::map<std::pair<std::string, std::string>, std::vector<const Comparison*>> moved;
  for (const Finding& finding : stored.findings) {
    const Comparison& one = finding.comparison;
    if (!has_moved(finding) || job_name(one.series).first != benchmark) continue;
    moved[{one.before->commit, one.series.toolchain}].push_back(&one);
  }
  for (const auto& [where, comparisons] : moved) {
    const analysis::Revision old = {{.hash = where.first}};
    const bench::Lab lab = suites_.lab_at(old);
    const std::optional<bench::Job> job = job_of(lab, comparisons[0]->series);
    if (!job) continue;
    try {
      const std::vector<history::Result> results =
          bench::Checkout(lab, old, listener_).measure(*job);
      for (const Comparison* one : comparisons) {
        const auto result =
            std::ranges::find(results, one->series.benchmark, &history::Result::benchmark);
        const auto* fresh = result == results.end() ? nullptr : result->find(one->series.metric);
        if (fresh != nullptr && shows_old_level(*one, fresh->samples)) return true;
      }
    } catch (const bench::Failure&) {
      continue;  // That shows nothing, so the stored runs stand.
    }
  }
  return moved.empty();
}

bench::Outcome GateRuns::measure(const history::Commit& commit, bench::LabOptions options,
                                 const std::string& reason) {
  store_ = history::Store::open_existing(std::filesystem::path(store_.path()));
  bench::Lab lab = suites_.lab_at({commit}, std::move(options), &store_, listener_);
  if (lab.is_measured(commit.hash)) return {};
  if (on_note_) {
    on_note_(
        fmt::format("Measuring {}{}; --no-measure skips this.", short_hash(commit.hash), reason));
  }
  return lab.measure_commit(commit.hash);
}

std::vector<analysis::Failure> GateRuns::complete_base(const history::Commit& base, bool is_on_main,
                                                       const GateReport& stored,
                                                       const analysis::Selection& selection) {
  const std::string here = bench::this_machine().name;
  std::set<JobName> judged;
  bool needs_this_machine = false;
  for (const Finding& finding : stored.findings) {
    const history::Series& series = finding.comparison.series;
    judged.insert(job_name(series));
    needs_this_machine |= series.machine == here && !analysis::is_size(series);
  }
  const std::set<JobName> done =
      jobs_done(store_, base.hash, is_on_main, needs_this_machine ? here : "");

  const bench::Suite suite = suites_.at({base});
  const analysis::Selection on_any_machine = {.benchmarks = selection.benchmarks,
                                              .toolchains = selection.toolchains};
  bench::LabOptions options = {.skip = bench::Skip::kSucceeded};
  if (is_on_main) options.standing = bench::Standing{history::Line::kMain};
  for (const bench::Trial& trial : bench::plan_trials(suite, {}, {})) {
    const std::string& name = trial[0].benchmark->name;
    bench::Words toolchains;
    for (const bench::Job& job : trial) {
      const bool is_wanted =
          judged.contains({name, job.toolchain}) ||
          (is_judged(job.toolchain, selection) &&
           on_any_machine.includes({.toolchain = job.toolchain}, {.benchmark = name}));
      if (is_wanted && !done.contains({name, job.toolchain})) toolchains.push_back(job.toolchain);
    }
    if (toolchains.empty()) continue;
    if (is_on_main && suite.build.empty() && !follows_the_checkout(stored, name)) continue;
    options.selection.benchmarks.push_back(name);
    bench::append(options.selection.toolchains, toolchains);
  }
  std::vector<analysis::Failure> failures;
  if (options.selection.benchmarks.empty()) return failures;

  const std::string reason = is_on_main ? ", the merge base" : ", the baseline";
  for (const bench::Measured& one : measure(base, std::move(options), reason).results) {
    const history::Result& result = one.result;
    if (result.status == Status::kOk || result.status == Status::kUnsupported) continue;
    failures.push_back({result.benchmark, one.toolchain, here, result.status,
                        fmt::format("at {}: {}", short_hash(base.hash), result.message)});
  }
  return failures;
}

void GateRuns::measure_like_baseline(const bench::Repository& repository,
                                     const GateReport& report) {
  if (report.revision.dirty) return;
  const std::string here = bench::this_machine().name;
  const bench::Lab lab = suites_.lab_at(report.revision);
  bench::LabOptions options;
  for (const Finding& finding : report.findings) {
    const Comparison& one = finding.comparison;
    if (finding.verdict != analysis::Verdict::kRegressed || !analysis::is_size(one.series) ||
        one.series.machine != here || !job_of(lab, one.series)) {
      continue;
    }
    const history::Run run = store_.run(one.after.run_id);
    if (run.in_worktree || !store_.run(one.before->run_id).in_worktree) continue;
    options.standing = bench::Standing{run.line, run.branch};
    options.selection.benchmarks.push_back(job_name(one.series).first);
    options.selection.toolchains.push_back(one.series.toolchain);
  }
  if (options.selection.benchmarks.empty() || !repository.has_untracked_files()) return;
  measure(report.revision.commit, std::move(options),
          " without untracked files, as its baseline was");
}

}  // namespace dexlab::workflows
