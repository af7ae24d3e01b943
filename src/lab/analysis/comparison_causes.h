// Makes a comparison of two commits agree with `detect` about whose doing a change is.
#pragma once

#include <map>
#include <mutex>

#include "lab/analysis/comparison.h"
#include "lab/analysis/steps/changes.h"

namespace dexlab::analysis {

/// The changes of whole series, each sought once in a history that stays as it is. Threads may
/// share it.
class KnownChanges {
 public:
  const std::vector<Change>& of(const history::Store& store, ChangeFinder& finder,
                                const history::Series& series);

 private:
  std::mutex mutex_;
  std::map<int64_t, std::vector<Change>> by_series_;
};

/// Where a sweep measured a comparison's very commits in turns, its ratio becomes theirs. Where
/// every step between the commits is the machine's or unclear, its `attribution` says so. Callers
/// that compare many commits pass `known`.
void attribute_causes(const history::Store& store, std::span<Comparison> comparisons,
                      KnownChanges* known = nullptr);

}  // namespace dexlab::analysis
