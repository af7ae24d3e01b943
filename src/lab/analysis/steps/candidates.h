// The bookkeeping of a bisection: which commits can still have made a change, and which to try
// next.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "lab/history/model.h"

namespace dexlab::analysis {

enum class Level : uint8_t { kOld, kNew, kUnknown };

class Candidates {
 public:
  /// The commits of old..new, ancestors first. The last is at the new level. Throws if it is empty.
  explicit Candidates(std::vector<history::Commit> range);

  /// The untried commit nearest the middle, if any.
  std::optional<history::Commit> next() const;

  /// A commit of unknown level stays a candidate, and is not offered again.
  void mark(std::string_view hash, Level level);

  /// Ancestors first, ending with one at the new level.
  const std::vector<history::Commit>& remaining() const { return remaining_; }

 private:
  std::vector<history::Commit> remaining_;
  std::vector<std::string> unknown_;
};

}  // namespace dexlab::analysis
