#include "lab/analysis/comparison_causes.h"

#include <algorithm>

namespace dexlab::analysis {
namespace {

/// Steps are sought only in the clean runs of the main line.
bool can_span_steps(const Comparison& one) {
  return one.before && !one.exact && one.before->can_be_baseline && one.after.can_be_baseline;
}

Attribution cause_between(std::span<const Change> changes, const history::Point& before,
                          const history::Point& after) {
  const auto [first, last] = std::minmax(before.position, after.position);
  std::vector<Attribution> found;
  for (const Change& change : changes) {
    if (change.commit.position > first && change.commit.position <= last)
      found.push_back(change.attribution);
  }
  if (found.size() == 1) return found.front();
  if (found.empty() || std::ranges::any_of(found, &Attribution::blames_commit)) return {};
  return std::ranges::max(found, {}, &Attribution::cause);
}

}  // namespace

const std::vector<Change>& KnownChanges::of(const history::Store& store, ChangeFinder& finder,
                                            const history::Series& series) {
  const std::lock_guard lock(mutex_);
  if (const auto known = by_series_.find(series.id); known != by_series_.end())
    return known->second;
  std::vector<Change> changes =
      finder.find(series, store.points(series.id, {.baselines_only = true}));
  return by_series_[series.id] = std::move(changes);
}

void attribute_causes(const history::Store& store, std::span<Comparison> comparisons,
                      KnownChanges* known) {
  KnownChanges own;
  ChangeFinder finder(store);
  for (Comparison& one : comparisons) {
    if (!can_span_steps(one)) continue;
    const history::Point& before = one.before.value();
    const std::vector<history::Confirmation> all = store.confirmations(one.series.id);
    const auto turns = std::ranges::find_if(all, [&](const history::Confirmation& some) {
      return some.before == before.commit && some.after == one.after.commit;
    });
    if (turns == all.end() && !one.ratio.significant()) continue;
    one.attribution = cause_between((known != nullptr ? *known : own).of(store, finder, one.series),
                                    before, one.after);
    if (turns == all.end()) continue;
    one.ratio = paired_ratio_of(turns->before_samples, turns->after_samples);
    one.rounds = turns->after_samples.size();
  }
}

}  // namespace dexlab::analysis
