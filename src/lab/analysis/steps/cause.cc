#include "lab/analysis/steps/cause.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace dexlab::analysis {
namespace {

/// A sweep looks at many series many times, and none of those looks may blame by a fluke.
constexpr double kBlameConfidence = 0.9999;
/// Fewer can all lean one way by chance where a scheduler makes times coarse.
constexpr size_t kLeastRounds = 12;
/// About 5%. So much counts as a change whatever the stored runs claimed.
constexpr double kNotableShift = 0.049;

double least_shift(double claimed) {
  return claimed == 1 ? kNotableShift : std::min(kNotableShift, std::abs(shift_of(claimed)) / 2);
}

}  // namespace

std::string_view name_of(Cause cause) {
  constexpr std::array<std::string_view, 3> kNames = {"commit", "machine", "unclear"};
  return kNames.at(static_cast<size_t>(cause));
}

std::string_view name_of(Evidence evidence) {
  constexpr std::array<std::string_view, 4> kNames = {"none", "turns", "digests", "control"};
  return kNames.at(static_cast<size_t>(evidence));
}

double shift_of(double ratio) { return std::log(std::clamp(ratio, 1e-3, 1e3)); }

Attribution judge_turns(Samples before, Samples after, double claimed) {
  const Ratio ratio = paired_ratio_of(before, after);
  Attribution verdict{Cause::kUnclear, Evidence::kTurns, ratio, after.size()};
  if (!ratio.interval) return verdict;
  const double furthest =
      claimed > 1 ? shift_of(ratio.interval->high) : -shift_of(ratio.interval->low);
  if (paired_ratio_of(before, after, kBlameConfidence).significant() &&
      std::abs(shift_of(ratio.value)) >= least_shift(claimed)) {
    verdict.cause = Cause::kCommit;
  } else if (furthest < std::abs(shift_of(claimed)) / 2) {
    verdict.cause = Cause::kMachine;
  }
  return verdict;
}

bool are_turns_settled(Samples before, Samples after, double claimed) {
  if (before.empty() || after.empty()) return true;
  if (after.size() < kLeastRounds) return false;
  if (judge_turns(before, after, claimed).blames_commit()) return true;
  // Part of a large step may still be the commit's, so ruling out half of it is not enough.
  const double bound = std::max(least_shift(claimed), std::abs(shift_of(claimed)) / 4);
  const std::optional<Interval> interval = paired_ratio_of(before, after).interval;
  return interval && shift_of(interval->high) < bound && -shift_of(interval->low) < bound;
}

Attribution judge_control(double slowdown, const Ratio& wall, const Ratio& alike) {
  const double disturbance = std::abs(shift_of(wall.value));
  if (wall.p_value > 0.01 || disturbance < kNotableShift) return {};

  const double step = std::abs(shift_of(slowdown));
  const double explained = (slowdown > 1 ? 1 : -1) * shift_of(alike.value);
  // A machine that became faster makes a slowdown only more certain.
  if (explained < -kNotableShift && alike.significant()) return {};
  const double rest = step - std::max(explained, 0.0);
  if (rest <= step / 3) return {Cause::kMachine, Evidence::kControl, alike};
  // Other work slows no two programs alike, so a rest that is small beside it proves nothing.
  const bool is_small = rest <= std::min(disturbance / 2, std::log(1.5));
  return {is_small ? Cause::kUnclear : Cause::kCommit, Evidence::kControl, wall};
}

}  // namespace dexlab::analysis
