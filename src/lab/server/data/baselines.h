// The points that a slot's results are judged against, as analysis::RevisionReader gives them.
//
// Those of a commit are its parent's, moved on by one. A site judges every commit in turn, so it
// reads each point once and not once for each of the dozens of commits after it.
#pragma once

#include <map>

#include "lab/analysis/revision.h"
#include "lab/server/data/slot_results.h"

namespace dexlab::server {

class Baselines {
 public:
  Baselines(const history::Store& store, const history::Run& run);

  /// Oldest first, so that the last is the baseline.
  const std::vector<history::Point>& of(const history::Series& series);

  /// Takes over what `earlier` knows, if that was of `parent` and `parent` is the only one.
  void inherit(Baselines& earlier, const SlotResults& parent);

 private:
  analysis::Revision revision_;
  analysis::RevisionReader reader_;
  std::map<int64_t, std::vector<history::Point>> by_series_;
};

}  // namespace dexlab::server
