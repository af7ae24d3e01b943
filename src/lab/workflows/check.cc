#include "lab/workflows/check.h"

#include <algorithm>
#include <ctime>

#include "lab/analysis/steps/doubts.h"
#include "lab/bench/owned_changes.h"
#include "lab/bench/remeasure.h"
#include "lab/bench/side_by_side.h"
#include "lab/history/metrics.h"
#include "lab/workflows/acceptances.h"
#include "lab/workflows/gate_runs.h"
#include "lab/workflows/subject.h"

namespace dexlab::workflows {
namespace {

using analysis::Comparison;
using analysis::GateReport;
using analysis::Revision;
using history::short_hash;

analysis::Selection selection_of(const CheckOptions& options,
                                 const std::optional<bench::Suite>& suite) {
  analysis::Selection selection = options.selection;
  if (suite && selection.metrics.empty()) selection.sizes_only |= suite->gate.size_only;
  for (const auto* rules : {&options.policy.budgets, &options.policy.limits}) {
    for (const analysis::Budget& rule : *rules) selection.rules.push_back(rule.pattern);
  }
  if (!suite) return selection;
  for (const bench::Words* texts : {&suite->gate.budgets, &suite->gate.limits}) {
    for (const std::string& text : *texts) {
      selection.rules.push_back(analysis::parse_budget(text).pattern);
    }
  }
  return selection;
}

/// The suite's rules, and then the caller's. Where the caller selects some series, the suite's
/// rules for the others do not apply.
analysis::Policy policy_of(const CheckOptions& options, const analysis::Selection& selection,
                           const bench::GateSpec& gate, const history::Store& store) {
  const bool is_narrowed = !selection.benchmarks.empty() || !selection.metrics.empty() ||
                           !selection.toolchains.empty() || selection.sizes_only;
  std::vector<history::Series> selected = store.series();
  std::erase_if(selected, [&](const history::Series& one) { return !selection.includes(one); });
  const auto prepend = [&](std::vector<analysis::Budget> own, std::vector<analysis::Budget>& all) {
    std::erase_if(own, [&](const analysis::Budget& rule) {
      return is_narrowed &&
             std::ranges::none_of(selected, [&](auto& one) { return rule.fits(one); });
    });
    all.insert(all.begin(), own.begin(), own.end());
  };
  const auto parsed = [](const bench::Words& texts, analysis::Budget (*parse)(std::string_view)) {
    std::vector<analysis::Budget> rules;
    for (const std::string& text : texts) rules.push_back(parse(text));
    return rules;
  };
  analysis::Policy policy = options.policy;
  prepend(parsed(gate.budgets, analysis::parse_budget), policy.budgets);
  prepend(parsed(gate.limits, analysis::parse_limit), policy.limits);
  policy.requires_baseline |= gate.requires_baseline;
  return policy;
}

/// The suite's repository, or else the working folder's, if it has the commit.
std::optional<bench::Repository> repository_of(const std::optional<bench::Suite>& suite,
                                               const std::string& hash) {
  std::optional<bench::Repository> repository;
  if (suite) repository = bench::Repository::find(suite->file.parent_path());
  if (!repository) repository = bench::Repository::find(".");
  if (repository && repository->resolve(hash) != hash) repository.reset();
  return repository;
}

class Check {
 public:
  Check(history::Store store, const CheckOptions& options)
      : options_(options),
        store_(std::move(store)),
        suite_(options.suite ? std::optional(bench::read_suite(*options.suite)) : std::nullopt),
        selection_(selection_of(options, suite_)),
        policy_(policy_of(options, selection_, suite_ ? suite_->gate : bench::GateSpec(), store_)),
        revision_(options.commit.empty() ? current_revision(store_)
                                         : measured_revision_named(store_, options.commit)),
        staleness_(staleness_of(revision_, options.commit.empty())),
        repository_(repository_of(suite_, revision_.commit.hash)) {
    if (!repository_) return;
    acceptances_.emplace(*repository_, store_, revision_.commit.hash);
    if (suite_) suites_.emplace(*repository_, *suite_);
  }

  CheckReport run() {
    if (options_.measuring == Measuring::kEverything && !suites_) {
      fail("--measure needs the suite, and a git repository that has {}",
           short_hash(revision_.commit.hash));
    }
    choose_baseline();
    if (can_measure()) add_runs();
    CheckReport report = {.gate = can_measure() ? settle(judge_stored()) : judge_stored()};
    std::ranges::move(fresh_failures_, std::back_inserter(report.gate.failures));
    if (report.gate.findings.empty() && report.gate.failures.empty()) {
      fail("{} has no results for the selected series", short_hash(revision_.commit.hash));
    }
    object_to_unmeasured_jobs(report.gate);
    if (options_.accept) {
      accept(report);
    } else if (!report.gate.passed()) {
      propose(report);
    }
    describe(report);
    return report;
  }

 private:
  bool can_measure() const {
    return suites_ && options_.measuring != Measuring::kNever && staleness_.empty();
  }

  void note(const std::string& text) const {
    if (options_.on_note) options_.on_note(text);
  }

  void warn(const std::string& text) const {
    if (options_.listener.on_warning) options_.listener.on_warning(text);
  }

  void choose_baseline() {
    if (options_.baseline.empty()) {
      if (repository_) {
        merge_base_ = merge_base_of(*repository_, revision_, suite_ ? suite_->main_branch : "");
      }
      return;
    }
    const std::optional<history::Commit> known = find_stored_commit(store_, options_.baseline);
    if (!can_measure() || (known && !store_.runs_at(known->hash).empty())) {
      baseline_ = measured_revision_named(store_, options_.baseline);
    } else {
      // A commit that the history lacks has the position 0, and so no points.
      baseline_ = {known ? *known : repository_->commit(options_.baseline)};
    }
  }

  /// Whether the revision's results came from the suite, and not from an import or another suite.
  bool is_of_suite(const GateReport& report) const {
    const bench::Lab lab = suites_->lab_at(revision_);
    return std::ranges::any_of(report.findings, [&](const analysis::Finding& finding) {
      return !finding.comparison.missing && job_of(lab, finding.comparison.series);
    });
  }

  void follow_renames(const GateReport& stored) {
    const std::optional<history::Commit> base = baseline_ ? baseline_->commit : merge_base_;
    if (!base || !repository_->resolve(base->hash)) return;
    std::vector<history::Series> continued;
    for (const analysis::Finding& finding : stored.findings) {
      if (finding.comparison.before) continued.push_back(finding.comparison.series);
    }
    suites_->follow(
        find_renames(suites_->at({*base}), suites_->at(revision_), store_.series(), continued));
  }

  void add_runs() {
    const GateReport stored = judge_stored();
    follow_renames(stored);
    if (!stored.failures.empty() || !is_of_suite(stored)) return;
    GateRuns runs(*suites_, store_, options_.listener, options_.on_note);
    const auto reload = [&](Revision& revision) {
      // Storing a commit's ancestors can move it.
      revision.commit = store_.find_commit(revision.commit.hash).value_or(revision.commit);
    };
    if (baseline_ && !baseline_->dirty && repository_->resolve(baseline_->commit.hash)) {
      fresh_failures_ = runs.complete_base(baseline_->commit, false, stored, selection_);
      reload(*baseline_);
    }
    try {
      // A main branch that is broken is no fault of the revision, so its failures do not count.
      if (merge_base_) {
        for (const auto& failure : runs.complete_base(*merge_base_, true, stored, selection_)) {
          warn(fmt::format("{} cannot be compared with the merge base, {}: {}", failure.benchmark,
                           short_hash(merge_base_->hash), name_of(failure.status)));
        }
      }
      reload(revision_);
      runs.measure_like_baseline(*repository_, judge_stored());
    } catch (const Error& error) {
      warn(fmt::format("judging the stored runs instead: {}", error.what()));
    }
  }

  analysis::AllowancesSince allowances() {
    return [this](const std::string& baseline) {
      return acceptances_ ? acceptances_->since(baseline) : std::vector<analysis::Allowance>();
    };
  }

  GateReport judge(std::vector<Comparison> comparisons) {
    GateReport report = analysis::judge(store_, revision_, std::move(comparisons), selection_,
                                        policy_, allowances());
    if (!staleness_.empty()) report.objections.push_back(staleness_);
    return report;
  }

  /// What the suite asks for now, and what it asked for before the change.
  std::set<analysis::JobName> expected_jobs() const {
    if (!suites_) return {};
    std::set<analysis::JobName> jobs = required_jobs(suites_->at(revision_));
    const std::vector<std::string>& parents = revision_.commit.parents;
    if (merge_base_ || !parents.empty()) {
      const std::string& before = merge_base_ ? merge_base_->hash : parents[0];
      if (repository_->resolve(before)) jobs.merge(required_jobs(suites_->at({{.hash = before}})));
    }
    return jobs;
  }

  GateReport judge_stored() {
    std::vector<Comparison> comparisons =
        baseline_ ? compare_revisions(store_, *baseline_, revision_, selection_)
                  : compare_with_baselines(store_, revision_, selection_);
    std::ranges::move(find_missing(store_, revision_, baseline_, selection_, expected_jobs()),
                      std::back_inserter(comparisons));
    std::erase_if(comparisons, [&](const Comparison& one) {
      return !is_judged(one.series.toolchain, selection_);
    });
    return judge(std::move(comparisons));
  }

  /// Measures `chosen` in turns, and judges again.
  GateReport remeasure(const GateReport& stored, std::vector<Comparison> chosen,
                       std::vector<analysis::Failure>& failures) {
    const bench::RemeasureOptions options = {.policy = policy_,
                                             .series_count = stored.findings.size(),
                                             .most_rounds = options_.most_rounds,
                                             .patience = options_.patience};
    const auto lab_at = [&](const Revision& revision) { return suites_->lab_at(revision); };
    std::ranges::move(bench::remeasure(lab_at, revision_, chosen, options, options_.listener),
                      std::back_inserter(failures));
    return judge(with_fresh(stored, chosen, !suites_->at(revision_).build.empty()));
  }

  GateReport settle(const GateReport& stored) {
    if (options_.measuring == Measuring::kEverything) {
      std::vector<Comparison> all;
      for (const analysis::Finding& finding : stored.findings) {
        if (!finding.comparison.missing) all.push_back(finding.comparison);
      }
      return remeasure(stored, std::move(all), fresh_failures_);
    }
    auto [doubtful, fails_anyway] = doubts_in(stored, policy_, bench::this_machine().name);
    if (doubtful.empty() || (fails_anyway && !options_.accept)) return stored;
    note(fmt::format("Measuring {} series in turns, to be sure; --no-measure skips this.",
                     doubtful.size()));
    try {
      std::vector<analysis::Failure> failures;
      GateReport report = remeasure(stored, std::move(doubtful), failures);
      for (const analysis::Failure& failure : failures) {
        warn("judging the stored runs instead: " + failure.message);
      }
      return report;
    } catch (const Error& error) {
      warn(fmt::format("judging the stored runs instead: {}", error.what()));
      return stored;
    }
  }

  /// A new benchmark that was not run is missing from no baseline, but rules may be meant for it.
  void object_to_unmeasured_jobs(GateReport& gate) const {
    if (!suites_ || (!policy_.requires_baseline && policy_.limits.empty()) || !is_of_suite(gate)) {
      return;
    }
    std::set<analysis::JobName> jobs = required_jobs(suites_->at(revision_));
    const analysis::RevisionReader reader(store_, revision_);
    for (const history::Run& run : reader.runs()) {
      for (const history::Result& result : store_.results(run.id)) {
        jobs.erase(analysis::job_name(run, result));
      }
    }
    for (const analysis::Finding& finding : gate.findings) {
      jobs.erase(analysis::job_name(finding.comparison.series));
    }
    const analysis::Selection wanted = {.benchmarks = selection_.benchmarks,
                                        .toolchains = selection_.toolchains};
    for (const auto& [benchmark, toolchain] : jobs) {
      if (is_judged(toolchain, wanted) &&
          wanted.includes({.toolchain = toolchain}, {.benchmark = benchmark})) {
        gate.objections.push_back(
            fmt::format("The suite has {} with {}, which was not run.", benchmark, toolchain));
      }
    }
  }

  AcceptanceFile acceptance_of(const GateReport& gate, std::string note) {
    return {std::move(note), revision_.commit.hash, allowances_needed(store_, gate, allowances())};
  }

  void propose(CheckReport& report) {
    const GateReport& gate = report.gate;
    const auto can_accept = [&](auto& finding) { return gate.can_accept(finding.verdict); };
    if (revision_.dirty || std::ranges::none_of(gate.findings, can_accept)) return;
    report.proposal = acceptance_of(gate, "Say here why this is intended.");
  }

  void accept(CheckReport& report) {
    const AcceptanceFile file = acceptance_of(report.gate, *options_.accept);
    store_ = history::Store::open_existing(std::filesystem::path(store_.path()));
    if (accept_regressions(store_, report.gate, file.note, std::time(nullptr)) == 0) {
      note(report.gate.count(analysis::Verdict::kOverLimit) > 0
               ? "A figure over a limit cannot be accepted; raise the limit if it is intended."
               : "Nothing regressed, so there is nothing to accept.");
    }
    if (!repository_ || file.allowances.empty()) return;
    write_acceptance(*repository_, file);
    report.written = file.path();
  }

  void describe_owners(CheckReport& report) const {
    if (!suite_) return;
    for (const analysis::Finding& finding : report.gate.findings) {
      const history::Series& series = finding.comparison.series;
      // What no rule fits cannot be told from what a rule of another kind would fit.
      if (!fails(finding.verdict) || !series.metric.starts_with(history::metric::kOwnerPrefix) ||
          series.metric.ends_with("(no owner)")) {
        continue;
      }
      const auto found = std::ranges::find_if(report.explanations, [&](const auto& one) {
        return one.benchmark == series.benchmark && one.toolchain == series.toolchain &&
               one.machine == series.machine;
      });
      if (found == report.explanations.end()) continue;
      try {
        report.owned_changes[series.id] = bench::owned_changes(
            *suite_, series, *found, store_.parts(finding.comparison.after.result_id));
      } catch (const Error& error) {
        warn(fmt::format("cannot tell where {} grew: {}", series.metric, error.what()));
      }
    }
  }

  void describe(CheckReport& report) const {
    const GateReport& gate = report.gate;
    std::vector<Comparison> comparisons;
    for (const analysis::Finding& finding : gate.findings)
      comparisons.push_back(finding.comparison);
    report.toolchain_changes = toolchain_changes(store_, comparisons);
    report.explanations = explain_regressions(store_, baseline_, gate, selection_);
    describe_owners(report);
    report.baselines = baselines_of(store_, gate);
    const bool lacks_all = report.baselines.empty() && !gate.findings.empty();
    if (baseline_) {
      if (lacks_all)
        report.advice = "That commit lacks these series for this toolchain and machine.";
    } else if (lacks_all || gate.count(analysis::Verdict::kNoBaseline) > 0) {
      report.advice = lacks_all ? advice_without_baseline(store_, revision_)
                                : advice_on_other_machines(store_, revision_);
    }
    if (report.advice.empty() && merge_base_ && is_judged_against_older(gate)) {
      report.advice = fmt::format(
          "The merge base, {}, lacks these results, so the change may come from the main branch.",
          short_hash(merge_base_->hash));
    }
  }

  bool is_judged_against_older(const GateReport& gate) const {
    const std::optional<history::Commit> base = store_.find_commit(merge_base_->hash);
    return base && std::ranges::any_of(gate.findings, [&](const analysis::Finding& finding) {
             const std::optional<history::Point>& before = finding.comparison.before;
             return gate.can_accept(finding.verdict) && before &&
                    store_.find_commit(before->commit).value().position < base->position;
           });
  }

  const CheckOptions& options_;
  history::Store store_;
  std::optional<bench::Suite> suite_;
  analysis::Selection selection_;
  analysis::Policy policy_;
  Revision revision_;
  std::string staleness_;
  std::optional<bench::Repository> repository_;
  std::optional<Acceptances> acceptances_;
  std::optional<CommitSuites> suites_;
  std::optional<Revision> baseline_;  ///< Only if the caller names one.
  std::optional<history::Commit> merge_base_;
  std::vector<analysis::Failure> fresh_failures_;
};

}  // namespace

CheckReport check(history::Store store, const CheckOptions& options) {
  return Check(std::move(store), options).run();
}

}  // namespace dexlab::workflows
