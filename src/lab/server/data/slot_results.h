// What a machine's page shows of one slot: its own results, and the sizes that others measured.
#pragma once

#include <map>

#include "lab/server/data/data.h"

namespace dexlab::server {

/// One benchmark with one toolchain.
struct Entry {
  const Subject* subject = nullptr;  ///< Null if it never passed on this machine.
  /// The machine's newest result or, without any, `standing`.
  history::Result shown;
  /// What other commits are compared with: the newest result that passed, with the sizes that stand
  /// for the commit. Its id is 0 if there is none.
  history::Result standing;
  /// The id of the result whose breakdown goes with those sizes.
  int64_t sized_id = 0;
  /// Set if only other machines have the result: the one that its sizes are from.
  std::string lender;
  /// By the id of the machine's series, in the order of arrival. Those of a size are of any
  /// machine.
  std::map<int64_t, std::vector<history::Point>> points;
};

struct SlotResults {
  const history::Slot* slot = nullptr;
  history::Run run;  ///< The slot's first.
  /// By benchmark and toolchain.
  std::map<std::pair<std::string, std::string>, Entry> entries;
};

SlotResults read_slot_results(const Source& source, const history::Slot& slot);

/// Null if the result has no samples of the series.
const history::Measurement* measurement_of(const history::Result& result,
                                           const history::Series& series);

}  // namespace dexlab::server
