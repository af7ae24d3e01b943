// Digests that tell which parts of a history are as they were, for what is derived from it.
#pragma once

#include <map>

#include "lab/history/store/store.h"

namespace dexlab::history {

/// A digest of an earlier digest and of more text.
uint64_t extend_digest(uint64_t digest, std::string_view text);

struct Digests {
  /// Of the series and of every edit. All the others include it.
  uint64_t common = 0;
  /// By position: of a commit, with its runs, their results and its acceptances.
  std::map<int64_t, uint64_t> commits;
  /// By id: of a breakdown and of those that it is stored against.
  std::map<int64_t, uint64_t> breakdowns;
};

/// Reads no samples: a result never changes, except by an edit.
Digests read_digests(const Store& store);

}  // namespace dexlab::history
