#include "analysis/gate.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "history/toolchains.h"
#include "support/error.h"

namespace dexlab::analysis {
namespace {

const Budget* last_fitting(std::span<const Budget> budgets, const history::Series& series) {
  for (size_t i = budgets.size(); i-- > 0;) {
    if (budgets[i].fits(series)) return &budgets[i];
  }
  return nullptr;
}

void require_each_fits(std::span<const Budget> budgets, std::span<const Comparison> comparisons) {
  for (const Budget& budget : budgets) {
    if (std::ranges::none_of(comparisons, [&](auto& one) { return budget.fits(one.series); })) {
      fail("'{}' fits none of the checked series: check its name, and its unit if it has one",
           budget.text);
    }
    for (const Comparison& one : comparisons) {
      if (budget.fits(one.series)) budget.require_clear_for(one.series);
    }
  }
}

/// For each comparison, whether it moved by more than its noise, allowing for the number of tests.
std::vector<bool> beyond_doubt(std::span<const Comparison> comparisons) {
  const auto is_tested = [](const Comparison& one) { return one.before && !one.exact; };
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

void decide(Finding& finding, bool clear, const Policy& policy) {
  const Comparison& comparison = finding.comparison;
  const Ratio& ratio = comparison.ratio;
  const bool lower_is_better = comparison.series.better == history::Better::kLower;
  for (const Budget& limit : policy.limits) {
    if (!limit.fits(comparison.series)) continue;
    if (lower_is_better ? ratio.after > limit.amount : ratio.after < limit.amount) {
      finding.verdict = Verdict::kOverLimit;
      finding.note = limit.text;
      return;
    }
  }
  if (!comparison.before) {
    finding.verdict = Verdict::kNoBaseline;
    return;
  }
  if (!ratio.significant()) return;

  const bool notable = ratio.reaches(comparison.exact ? policy.floor : kNoisyFloor);
  if (direction_of(ratio, comparison.series.better) == Direction::kImprovement) {
    if (clear && notable) finding.verdict = Verdict::kImproved;
    return;
  }
  const Budget* budget = last_fitting(policy.budgets, comparison.series);
  if (budget != nullptr ? !budget->allows(ratio) : notable) {
    finding.verdict = clear ? Verdict::kRegressed : Verdict::kUnclear;
  } else if (clear && notable) {
    finding.verdict = Verdict::kWithinBudget;
  }
  if (budget != nullptr && finding.verdict != Verdict::kUnchanged) finding.note = budget->text;
}

enum class End : uint8_t { kBetter, kWorse };

/// Whether one end of a ratio's interval is worse than the series' budget or, without one, than
/// the fraction `otherwise`.
bool exceeds(const history::Series& series, Ratio ratio, End end, const Policy& policy,
             double otherwise) {
  if (!ratio.interval) return end == End::kWorse;
  const bool upper = (end == End::kWorse) == (series.better == history::Better::kLower);
  ratio.value = upper ? ratio.interval->high : ratio.interval->low;
  if (ratio.value == 1 || direction_of(ratio, series.better) != Direction::kRegression)
    return false;
  if (ratio.before != 0) ratio.after = ratio.before + std::abs(ratio.before) * (ratio.value - 1);
  const Budget* budget = last_fitting(policy.budgets, series);
  return budget != nullptr ? !budget->allows(ratio) : ratio.reaches(otherwise);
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

}  // namespace

std::string_view name_of(Verdict verdict) {
  constexpr std::array<std::string_view, 8> kNames = {"over limit",    "regressed", "accepted",
                                                      "within budget", "unclear",   "improved",
                                                      "no baseline",   "unchanged"};
  return kNames.at(static_cast<size_t>(verdict));
}

bool is_judged(std::string_view toolchain, const Selection& selection) {
  return toolchain != history::kYardstickToolchain || !selection.toolchains.empty();
}

size_t GateReport::count(Verdict verdict) const {
  return static_cast<size_t>(std::ranges::count(findings, verdict, &Finding::verdict));
}

bool GateReport::passed() const {
  return failures.empty() && std::ranges::none_of(findings, fails, &Finding::verdict);
}

GateReport judge(const history::Store& store, const Revision& revision,
                 std::vector<Comparison> comparisons, const Selection& selection,
                 const Policy& policy) {
  const RevisionReader reader(store, revision);
  GateReport report{.revision = revision, .failures = failures_in(store, reader.runs(), selection)};
  if (report.failures.empty()) {
    require_each_fits(policy.budgets, comparisons);
    require_each_fits(policy.limits, comparisons);
  }

  const std::vector<bool> clear = beyond_doubt(comparisons);
  for (size_t i = 0; i < comparisons.size(); ++i) {
    Finding finding{std::move(comparisons[i])};
    decide(finding, clear[i], policy);
    if (finding.verdict == Verdict::kUnchanged && finding.comparison.is_vague()) {
      finding.verdict = Verdict::kUnclear;
    }
    const history::Acceptance* acceptance =
        find_acceptance(reader.acceptances(), revision.commit.hash, finding.comparison.series);
    if (finding.verdict == Verdict::kRegressed && acceptance != nullptr && !revision.dirty) {
      finding.verdict = Verdict::kAccepted;
      finding.note = acceptance->note;
    }
    report.findings.push_back(std::move(finding));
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
  if (!comparison.before || comparison.exact) return false;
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
      if (finding.verdict != Verdict::kRegressed && finding.verdict != Verdict::kAccepted) continue;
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

}  // namespace dexlab::analysis
