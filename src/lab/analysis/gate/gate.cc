#include "lab/analysis/gate/gate.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "lab/analysis/gate/shared_bytes.h"
#include "lab/history/toolchains.h"
#include "support/error.h"

namespace dexlab::analysis {
namespace {

/// A limit on a series that the revision no longer has is an objection, and no mistake of usage.
void check_rules(const history::Store& store, std::span<const Comparison> comparisons,
                 const Selection& selection, const Policy& policy, GateReport& report) {
  const std::vector<history::Series> all = store.series();
  const auto fits_measured = [&](const Budget& rule) {
    bool found = false;
    bool is_known = false;
    for (const Comparison& one : comparisons) {
      if (!rule.fits(one.series)) continue;
      rule.require_clear_for(one.series);
      (one.missing ? is_known : found) = true;
    }
    const auto fits = [&](auto& series) { return selection.includes(series) && rule.fits(series); };
    if (!found && !is_known && std::ranges::none_of(all, fits)) {
      fail("'{}' fits none of the checked series: check its name, and its unit if it has one",
           rule.text);
    }
    return found;
  };
  for (const Budget& budget : policy.budgets) fits_measured(budget);
  for (const Budget& limit : policy.limits) {
    if (fits_measured(limit)) continue;
    report.objections.push_back(
        fmt::format("The limit {} was not checked, because this commit has no series that fits it.",
                    limit.text));
  }
}

/// For each comparison, whether it moved by more than its noise, allowing for the number of tests.
std::vector<bool> beyond_doubt(std::span<const Comparison> comparisons) {
  const auto is_tested = [](const Comparison& one) {
    return one.before && !one.exact && !one.missing;
  };
  std::vector<double> p_values;
  for (const Comparison& one : comparisons) {
    // Only a change for the worse can fail the gate, so the test is one-sided.
    if (is_tested(one)) p_values.push_back(one.ratio.p_value / 2);
  }
  p_values = holm_adjusted(p_values);
  std::vector<bool> clear;
  auto next = p_values.begin();
  for (const Comparison& one : comparisons) {
    clear.push_back(is_tested(one) ? *next++ < kFalseAlarmRate : one.ratio.significant());
  }
  return clear;
}

/// The benchmarks whose latest result is a failure. One that a toolchain does not support is none.
std::vector<Failure> failures_in(const history::Store& store, std::span<const history::Run> runs,
                                 const Selection& selection) {
  std::map<std::tuple<std::string, std::string, std::string>, Failure> latest;
  for (const history::Run& run : runs) {
    if (!is_judged(run.toolchain, selection)) continue;
    for (const history::Result& result : store.results(run.id)) {
      if (!selection.includes(run, result)) continue;
      // A failed benchmark has no sub-benchmarks, so one of those shows that it has since worked.
      latest.erase({result.parent, run.toolchain, run.machine});
      latest.erase({result.benchmark, run.toolchain, run.machine});
      if (result.status == history::Status::kOk || result.status == history::Status::kUnsupported) {
        continue;
      }
      latest[{result.benchmark, run.toolchain, run.machine}] = {
          result.benchmark, run.toolchain, run.machine, result.status, result.message};
    }
  }
  std::vector<Failure> failures;
  for (auto& [key, failure] : latest) failures.push_back(std::move(failure));
  return failures;
}

/// The runs of one size that disagree, at the revision and at its baseline.
void note_conflicts(const history::Store& store, const RevisionReader& reader, const Policy& policy,
                    Finding& finding, std::vector<Conflict>& conflicts) {
  const Comparison& comparison = finding.comparison;
  const history::Series& series = comparison.series;
  if (comparison.missing || !is_size(series)) return;
  std::vector<Conflict> found = conflicts_among(store, series, reader.points_anywhere(series));
  if (!found.empty() && finding.verdict == Verdict::kRegressed) {
    Comparison standing = comparison;
    standing.ratio = ratio_of(Estimate::exact(comparison.ratio.before),
                              Estimate::exact(found[0].sides[0].value));
    if (!fails(decide(standing, true, policy).verdict)) finding.verdict = Verdict::kConflict;
  }
  if (comparison.before) {
    std::ranges::move(conflicts_among(store, series, reader.rivals_of(series, *comparison.before)),
                      std::back_inserter(found));
  }
  for (Conflict& conflict : found) {
    const auto is_same = [&](const Conflict& known) {
      return known.commit == conflict.commit && known.series.benchmark == series.benchmark &&
             known.series.toolchain == series.toolchain && known.series.metric == series.metric;
    };
    if (std::ranges::none_of(conflicts, is_same)) conflicts.push_back(std::move(conflict));
  }
}

/// The allowances that can speak for a series. One without a baseline takes that of the others.
std::vector<Allowance> allowances_of(const Comparison& comparison,
                                     std::span<const history::Commit> baselines,
                                     const AllowancesSince& allowances) {
  if (!allowances || baselines.empty()) return {};
  return allowances(comparison.before ? comparison.before->commit : baselines[0].hash);
}

/// The note of an acceptance in the history that speaks for a series.
std::optional<std::string> stored_note(const history::Store& store, RevisionReader& reader,
                                       const Revision& revision, const Comparison& comparison) {
  for (const history::Acceptance& acceptance : reader.acceptances()) {
    if (find_acceptance({&acceptance, 1}, acceptance.commit, comparison.series) == nullptr)
      continue;
    if (acceptance.commit == revision.commit.hash && !revision.dirty) return acceptance.note;
    // An accepted regression becomes the baseline of its descendants, which a removal cannot.
    if (!comparison.missing) continue;
    const std::optional<history::Commit> commit = store.find_commit(acceptance.commit);
    if (commit && commit->position > comparison.before->position &&
        reader.descends_from(commit->position)) {
      return acceptance.note;
    }
  }
  return std::nullopt;
}

void apply_acceptances(const history::Store& store, RevisionReader& reader, const Policy& policy,
                       const AllowancesSince& allowances, GateReport& report) {
  const std::vector<history::Commit> baselines = baselines_of(store, report);
  for (Finding& finding : report.findings) {
    if (!report.can_accept(finding.verdict)) continue;
    const Comparison& comparison = finding.comparison;
    const std::vector<Allowance> granted = allowances_of(comparison, baselines, allowances);
    std::optional<std::string> note = covering_note(comparison, granted, policy);
    if (!note) {
      note = stored_note(store, reader, report.revision, comparison);
      // The history's copy of an allowance has no amount, and must not stretch it.
      const auto is_original = [&](const Allowance& allowance) {
        return allowance.fits(comparison.series) && allowance.note == note;
      };
      if (std::ranges::any_of(granted, is_original)) note.reset();
    }
    if (!note) continue;
    finding.verdict = Verdict::kAccepted;
    finding.note = *note;
  }
}

}  // namespace

bool is_judged(std::string_view toolchain, const Selection& selection) {
  return toolchain != history::kYardstickToolchain || !selection.toolchains.empty();
}

size_t GateReport::count(Verdict verdict) const {
  return static_cast<size_t>(std::ranges::count(findings, verdict, &Finding::verdict));
}

bool GateReport::is_failed_by(Verdict verdict) const {
  return fails(verdict) || (requires_baseline && verdict == Verdict::kNoBaseline);
}

bool GateReport::can_accept(Verdict verdict) const {
  return is_failed_by(verdict) && verdict != Verdict::kOverLimit && verdict != Verdict::kConflict;
}

bool GateReport::passed() const {
  return failures.empty() && objections.empty() &&
         std::ranges::none_of(findings, [&](auto& one) { return is_failed_by(one.verdict); });
}

GateReport judge(const history::Store& store, const Revision& revision,
                 std::vector<Comparison> comparisons, const Selection& selection,
                 const Policy& policy, const AllowancesSince& allowances) {
  RevisionReader reader(store, revision);
  GateReport report{.revision = revision,
                    .failures = failures_in(store, reader.runs(), selection),
                    .requires_baseline = policy.requires_baseline};
  if (report.failures.empty()) check_rules(store, comparisons, selection, policy, report);

  const std::vector<bool> clear = beyond_doubt(comparisons);
  for (size_t i = 0; i < comparisons.size(); ++i) {
    report.findings.push_back(decide(std::move(comparisons[i]), clear[i], policy));
  }
  apply_acceptances(store, reader, policy, allowances, report);
  extend_budgets_to_shared_bytes(store, report.findings, policy);
  for (Finding& finding : report.findings) {
    note_conflicts(store, reader, policy, finding, report.conflicts);
  }
  std::ranges::stable_sort(report.findings, {}, [](const Finding& finding) {
    const history::Series& series = finding.comparison.series;
    return std::tie(finding.verdict, series.benchmark, series.toolchain, series.machine, series.id);
  });
  return report;
}

std::vector<history::Commit> baselines_of(const history::Store& store, const GateReport& report) {
  std::set<std::string> hashes;
  for (const Finding& finding : report.findings) {
    if (finding.comparison.before) hashes.insert(finding.comparison.before->commit);
  }
  std::vector<history::Commit> commits;
  for (const std::string& hash : hashes) {
    commits.push_back(store.find_commit(hash).value_or(history::Commit{.hash = hash}));
  }
  std::ranges::sort(commits, std::greater(), &history::Commit::position);
  return commits;
}

bool is_in_doubt(const Finding& finding, const Policy& policy) {
  const Comparison& comparison = finding.comparison;
  if (!comparison.before || comparison.exact || comparison.missing) return false;
  if (finding.verdict <= Verdict::kAccepted) return finding.verdict == Verdict::kRegressed;
  return exceeds(comparison.series, comparison.ratio, End::kWorse, policy, kResolution);
}

bool is_settled(const history::Series& series, Samples before, Samples after, const Policy& policy,
                size_t series_count) {
  if (before.empty() || after.empty()) return true;
  // Stopping at the first good look raises the false alarms, so it takes ten times the evidence.
  const double strict = 1 - 2 * kFalseAlarmRate / 10 / static_cast<double>(series_count);
  return !exceeds(series, paired_ratio_of(before, after, 0.99), End::kWorse, policy, kResolution) ||
         exceeds(series, paired_ratio_of(before, after, strict), End::kBetter, policy, 0);
}

size_t accept_regressions(history::Store& store, GateReport& report, std::string_view note,
                          int64_t time) {
  if (report.revision.dirty) {
    fail("uncommitted changes cannot be accepted: commit them, then run and check again");
  }
  size_t count = 0;
  store.transaction([&] {
    for (Finding& finding : report.findings) {
      if (!report.can_accept(finding.verdict) && finding.verdict != Verdict::kAccepted) continue;
      const history::Series& series = finding.comparison.series;
      store.accept(
          {report.revision.commit.hash, series.benchmark, series.metric, std::string(note), time});
      finding.verdict = Verdict::kAccepted;
      finding.note = note;
      ++count;
    }
  });
  return count;
}

std::vector<Allowance> allowances_needed(const history::Store& store, const GateReport& report,
                                         const AllowancesSince& granted) {
  const std::vector<history::Commit> baselines = baselines_of(store, report);
  std::map<std::tuple<std::string, std::string, std::string>, Allowance> needed;
  for (const Finding& finding : report.findings) {
    const Comparison& comparison = finding.comparison;
    const std::vector<Allowance> own = allowances_of(comparison, baselines, granted);
    // What only the history accepts would be lost with the history.
    const bool is_only_stored =
        finding.verdict == Verdict::kAccepted && std::ranges::none_of(own, [&](auto& one) {
          return one.fits(comparison.series) && one.kind != Allowance::Kind::kAnything;
        });
    if (!report.can_accept(finding.verdict) && !is_only_stored) continue;
    if (const std::optional<Allowance> one = allowance_for(comparison, own)) {
      Allowance& entry =
          needed.try_emplace({one->benchmark, one->toolchain, one->metric}, *one).first->second;
      entry.amount = std::max(entry.amount, one->amount);  // Of several machines.
    }
  }
  std::vector<Allowance> all;
  for (auto& [key, allowance] : needed) all.push_back(std::move(allowance));
  return all;
}

}  // namespace dexlab::analysis
