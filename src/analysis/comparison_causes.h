// Makes a comparison of two commits agree with `detect` about whose doing a change is.
#pragma once

#include "analysis/changes.h"
#include "analysis/comparison.h"

namespace dexlab::analysis {

/// What the history says of one series' steps. Keep it for many comparisons of that series.
class SeriesCauses {
 public:
  SeriesCauses(const history::Store& store, ChangeFinder& finder, const history::Series& series);

  /// Where a sweep measured the comparison's very commits in turns, its ratio becomes theirs. Where
  /// every step between the commits is the machine's or unclear, its `attribution` says so.
  void attribute(Comparison& comparison) const;

 private:
  Attribution between(const history::Point& before, const history::Point& after) const;

  std::vector<Change> changes_;
  std::vector<history::Confirmation> confirmations_;
};

/// The same for each of the comparisons.
void attribute_causes(const history::Store& store, std::span<Comparison> comparisons);

}  // namespace dexlab::analysis
