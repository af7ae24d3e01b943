// The graph of the stored commits in a range of positions, in memory.
#pragma once

#include <cstdint>
#include <vector>

#include "lab/history/model.h"
#include "support/function_ref.h"

namespace dexlab::analysis {

/// Commits are named by their positions. One that is not in the graph has no ancestors.
class Ancestry {
 public:
  Ancestry() = default;
  /// Ancestors first, as Store::commits returns them.
  explicit Ancestry(std::vector<history::Commit> commits);

  const history::Commit* find(int64_t position) const;

  /// The highest ancestor that is `wanted`, or null.
  const history::Commit* nearest_ancestor(int64_t position,
                                          FunctionRef<bool(int64_t)> wanted) const;

  /// What git calls old..new, ancestors first.
  std::vector<const history::Commit*> range(int64_t old_position, int64_t new_position) const;

 private:
  size_t index_of(const history::Commit* commit) const;

  std::vector<history::Commit> commits_;
  std::vector<std::vector<size_t>> parents_;
};

}  // namespace dexlab::analysis
