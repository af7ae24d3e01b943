#include "lab/analysis/steps/step_judge.h"

#include <algorithm>
#include <cmath>

#include "lab/history/metrics.h"

namespace dexlab::analysis {
namespace {

using history::Commit;
using history::Conditions;
using history::Point;

/// A level of fewer commits can go unnoticed, so a change may hide this far from a step.
constexpr size_t kReach = 8;

/// Whether a change by the ratio `part` accounts for most of one by the ratio `whole`.
bool explains(double part, double whole) { return shift_of(part) / shift_of(whole) >= 2.0 / 3; }

bool explains(const std::optional<Attribution>& turns, double whole) {
  return turns && turns->blames_commit() && turns->ratio && explains(turns->ratio->value, whole);
}

bool is_time_or_rate(const history::Series& series) {
  return series.unit == history::unit::kNanoseconds || series.unit.ends_with("/s");
}

using ControlSamples = std::vector<double> Conditions::*;

/// Runs differ by more than their samples do, so each counts once if there are enough of them.
Estimate control_level(std::span<const Conditions> runs, ControlSamples kind) {
  std::vector<double> samples;
  std::vector<double> values;
  for (const Conditions& run : runs) {
    if ((run.*kind).empty()) continue;
    samples.insert(samples.end(), (run.*kind).begin(), (run.*kind).end());
    values.push_back(trimmed_mean(run.*kind).value);
  }
  return trimmed_mean(values.size() >= 4 ? values : samples);
}

Ratio control_ratio(std::span<const Conditions> before, std::span<const Conditions> after,
                    ControlSamples kind) {
  const Estimate old_level = control_level(before, kind);
  const Estimate new_level = control_level(after, kind);
  return old_level.value > 0 && new_level.value > 0 ? ratio_of(old_level, new_level) : Ratio();
}

}  // namespace

bool StepJudge::Span::holds(const std::string& hash) const {
  return std::ranges::find(commits, hash) != commits.end();
}

Attribution StepJudge::Span::judged(double claim) const {
  return judge_turns(turns.before_samples, turns.after_samples, claim);
}

StepJudge::StepJudge(const history::Store& store, const history::Series& series,
                     std::span<const Point> points, const Ancestry& ancestry,
                     std::span<const int64_t> line, std::span<const Step> steps,
                     std::span<const Change> changes)
    : store_(store), series_(series), points_(points), ancestry_(ancestry), line_(line) {
  for (size_t i = 0; i < steps.size(); ++i) {
    const size_t old_end = steps[i].earliest - 1;
    const size_t new_start = steps[i].latest;
    const size_t floor = i == 0 ? 0 : std::min(steps[i - 1].latest, old_end);
    const size_t ceiling =
        i + 1 == steps.size() ? line.size() - 1 : std::max(steps[i + 1].earliest - 1, new_start);
    sites_.push_back({steps[i], changes[i], std::max(floor, old_end - std::min(old_end, kReach)),
                      std::min(ceiling, new_start + kReach)});
  }
  load_spans();
}

void StepJudge::load_spans() {
  const auto measured = [&](const std::string& hash) -> const Commit* {
    const auto point = std::ranges::find(points_, hash, &Point::commit);
    return point == points_.end() ? nullptr : ancestry_.find(point->position);
  };
  for (history::Confirmation& turns : store_.confirmations(series_.id)) {
    const Commit* before = measured(turns.before);
    const Commit* after = measured(turns.after);
    if (before == nullptr || after == nullptr || turns.after_samples.empty()) continue;
    Span span{std::move(turns), before, after};
    for (const Commit* commit : ancestry_.range(before->position, after->position)) {
      span.commits.push_back(commit->hash);
    }
    for (const Site& site : sites_) {
      const bool is_own = span.holds(site.change.commit.hash);
      if (is_own || is_near(site, span)) span.claimed = site.step.ratio.value;
      if (is_own) break;
    }
    spans_.push_back(std::move(span));
  }
  std::ranges::stable_sort(spans_, {}, [](const Span& span) { return span.commits.size(); });
}

bool StepJudge::is_near(const Site& site, const Span& span) const {
  return span.after->position > line_[site.first] && span.before->position < line_[site.last];
}

/// Whether its sides differ, and those of no narrower span within it do.
bool StepJudge::pins_a_change(const Span& span) const {
  const auto differs = [](const Span& one) { return one.judged(one.claimed).blames_commit(); };
  return differs(span) && std::ranges::none_of(spans_, [&](const Span& other) {
           return other.commits.size() < span.commits.size() && span.holds(other.after->hash) &&
                  differs(other);
         });
}

const StepJudge::Span* StepJudge::narrowest_around(const Change& change) const {
  const auto found = std::ranges::find_if(
      spans_, [&](const Span& span) { return span.holds(change.commit.hash); });
  return found == spans_.end() ? nullptr : &*found;
}

/// For a step that no span pins down. To clear one commit is not to clear the other suspects.
Attribution StepJudge::by_turns(const Site& site, const Span& narrowest) const {
  const double claim = site.step.ratio.value;
  for (const Span& span : spans_) {
    const auto is_held = [&](const std::string& hash) { return span.holds(hash); };
    if (!std::ranges::all_of(site.change.suspects, is_held)) continue;
    if (Attribution verdict = span.judged(claim); verdict.cause == Cause::kMachine) return verdict;
  }
  if (Attribution other = by_conditions(site); other.cause == Cause::kMachine) return other;
  Attribution verdict = narrowest.judged(claim);
  verdict.cause = Cause::kUnclear;
  return verdict;
}

Change StepJudge::change_in(const Span& span) const {
  const Attribution verdict = span.judged(span.claimed);
  const Ratio ratio = verdict.ratio.value_or(Ratio());
  return {.series = series_,
          .commit = *span.after,
          .previous = *span.before,
          .suspects = span.commits,
          .ratio = ratio,
          .direction = direction_of(ratio, series_.better),
          .attribution = verdict};
}

std::vector<Change> StepJudge::verdicts() const {
  std::vector<Change> changes;
  std::vector<const Span*> pinning;
  for (const Span& span : spans_) {
    if (!pins_a_change(span)) continue;
    pinning.push_back(&span);
    changes.push_back(change_in(span));
  }
  for (const Site& site : sites_) {
    Change change = site.change;
    const Span* narrowest = narrowest_around(change);
    if (const auto own = std::ranges::find(pinning, narrowest); own != pinning.end()) {
      // Commits measured since the turns may place the change more exactly than those did.
      Change& pinned = changes[own - pinning.begin()];
      std::erase_if(change.suspects, [&](auto& hash) { return !narrowest->holds(hash); });
      if (change.suspects.size() < pinned.suspects.size()) {
        pinned.commit = change.commit;
        pinned.previous = change.previous;
        pinned.suspects = change.suspects;
      }
      continue;
    }
    const auto is_its_true_place = [&](const Span* span) {
      return is_near(site, *span) && explains(span->judged(span->claimed), change.ratio.value);
    };
    if (narrowest != nullptr && std::ranges::any_of(pinning, is_its_true_place)) continue;
    change.attribution = narrowest != nullptr ? by_turns(site, *narrowest) : by_conditions(site);
    changes.push_back(std::move(change));
  }
  std::ranges::stable_sort(changes, {}, [](const Change& one) { return one.commit.position; });
  return changes;
}

std::vector<Conditions> StepJudge::conditions_at(size_t first, size_t last) const {
  std::vector<Conditions> all;
  for (const int64_t position : line_.subspan(first, last - first + 1)) {
    for (const Point& point : std::ranges::equal_range(points_, position, {}, &Point::position)) {
      if (point.can_be_baseline) all.push_back(store_.conditions(point.result_id));
    }
  }
  return all;
}

Attribution StepJudge::by_conditions(const Site& site) const {
  // One step in twenty lies just outside its range, where the tool may have changed.
  const size_t margin = site.step.earliest == site.step.latest ? 0 : 2;
  const size_t old_end = site.step.earliest - 1;
  const std::vector<Conditions> runs =
      conditions_at(old_end - std::min(margin, old_end - site.first),
                    std::min(site.step.latest + margin, site.last));
  const auto is_like_first = [&](const Conditions& run) {
    return !run.tool_digest.empty() && run.tool_digest == runs.front().tool_digest &&
           !run.input_digest.empty() && run.input_digest == runs.front().input_digest;
  };
  if (std::ranges::all_of(runs, is_like_first)) return {Cause::kMachine, Evidence::kDigests};
  return is_time_or_rate(series_) ? by_control(site) : Attribution();
}

Attribution StepJudge::by_control(const Site& site) const {
  const size_t old_end = site.step.earliest - 1;
  const size_t new_start = site.step.latest;
  const std::vector<Conditions> before = conditions_at(site.first, old_end);
  const std::vector<Conditions> after = conditions_at(new_start, site.last);
  const Ratio wall = control_ratio(before, after, &Conditions::control_wall);
  // The machine must have changed at the step, and not some commits away from it.
  const Ratio at_step =
      control_ratio(conditions_at(old_end, old_end), conditions_at(new_start, new_start),
                    &Conditions::control_wall);
  if (wall.value == 1 || shift_of(at_step.value) / shift_of(wall.value) < 1.0 / 3) return {};

  const double ratio = site.step.ratio.value;
  return judge_control(series_.unit == history::unit::kNanoseconds ? ratio : 1 / ratio, wall,
                       series_.metric == history::metric::kCpuTime
                           ? control_ratio(before, after, &Conditions::control_cpu)
                           : wall);
}

/// The answer, if the two were measured. Where there is none, or more rounds could change it, asks.
/// Turns that were taken for another series stopped when that one was settled.
std::optional<Attribution> StepJudge::ask(const Site& site, int64_t before, int64_t after,
                                          std::vector<Question>& open) const {
  const double claim = site.step.ratio.value;
  const auto span = std::ranges::find_if(spans_, [&](const Span& one) {
    return one.before->position == before && one.after->position == after;
  });
  const auto answer = span == spans_.end() ? std::nullopt : std::optional(span->judged(claim));
  if (!answer || answer->cause == Cause::kUnclear ||
      !are_turns_settled(span->turns.before_samples, span->turns.after_samples, claim)) {
    open.push_back({series_, ancestry_.find(before)->hash, ancestry_.find(after)->hash, claim,
                    site.change.commit.hash});
  }
  return answer;
}

void StepJudge::narrow(const Site& site, size_t first, size_t last,
                       std::vector<Question>& open) const {
  const std::optional<Attribution> answer = ask(site, line_[first], line_[last], open);
  if (!answer || !answer->blames_commit() || last == first + 1) return;
  // Cutting beside the step first reuses the turns that were taken there.
  size_t cut = (first + last) / 2;
  for (const size_t beside : {site.step.index, site.step.previous}) {
    if (first < beside && beside < last) cut = beside;
  }
  narrow(site, first, cut, open);
  narrow(site, cut, last, open);
}

std::vector<Question> StepJudge::questions() const {
  std::vector<Question> open;
  for (const Site& site : sites_) {
    const std::optional<Attribution> at_step =
        ask(site, site.change.previous.position, site.change.commit.position, open);
    if (!at_step || explains(at_step, site.step.ratio.value)) continue;
    // A change of the machine can hide a commit's nearby, or draw its step to the wrong place.
    const std::optional<Attribution> around = ask(site, line_[site.first], line_[site.last], open);
    if (around && around->ratio && !explains(at_step, around->ratio->value)) {
      narrow(site, site.first, site.last, open);
    }
  }
  return open;
}

}  // namespace dexlab::analysis
