// A change may come from another version of the compiler, and not from the commit.
#pragma once

#include "lab/analysis/comparison.h"

namespace dexlab::analysis {

struct ToolchainChange {
  std::string toolchain;
  std::string before;
  std::string after;

  bool operator==(const ToolchainChange&) const = default;
};

/// The toolchains whose stored runs state different versions on the two sides, each once. Sides
/// that were measured afresh, in turns, do not count.
std::vector<ToolchainChange> toolchain_changes(const history::Store& store,
                                               std::span<const Comparison> comparisons);

}  // namespace dexlab::analysis
