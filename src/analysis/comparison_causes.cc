#include "analysis/comparison_causes.h"

#include <algorithm>

namespace dexlab::analysis {
namespace {

/// Steps are sought only in the clean runs of the main line.
bool can_span_steps(const Comparison& one) {
  return one.before && !one.exact && one.before->can_be_baseline && one.after.can_be_baseline;
}

}  // namespace

SeriesCauses::SeriesCauses(const history::Store& store, ChangeFinder& finder,
                           const history::Series& series)
    : changes_(finder.find(series, store.points(series.id, {.baselines_only = true}))),
      confirmations_(store.confirmations(series.id)) {}

Attribution SeriesCauses::between(const history::Point& before, const history::Point& after) const {
  const auto [first, last] = std::minmax(before.position, after.position);
  std::vector<Attribution> found;
  for (const Change& change : changes_) {
    if (change.commit.position > first && change.commit.position <= last)
      found.push_back(change.attribution);
  }
  if (found.size() == 1) return found.front();
  if (found.empty() || std::ranges::any_of(found, &Attribution::blames_commit)) return {};
  return std::ranges::max(found, {}, &Attribution::cause);
}

void SeriesCauses::attribute(Comparison& comparison) const {
  if (!can_span_steps(comparison)) return;
  const history::Point& before = comparison.before.value();
  comparison.attribution = between(before, comparison.after);
  for (const history::Confirmation& turns : confirmations_) {
    if (turns.before != before.commit || turns.after != comparison.after.commit) continue;
    comparison.ratio = paired_ratio_of(turns.before_samples, turns.after_samples);
    comparison.rounds = turns.after_samples.size();
  }
}

void attribute_causes(const history::Store& store, std::span<Comparison> comparisons) {
  ChangeFinder finder(store);
  for (Comparison& one : comparisons) {
    if (can_span_steps(one)) SeriesCauses(store, finder, one.series).attribute(one);
  }
}

}  // namespace dexlab::analysis
