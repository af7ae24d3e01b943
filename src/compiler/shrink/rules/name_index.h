// Narrows a set of names down to those that a pattern may match, without trying each.
#pragma once

#include <span>

#include "formats/keep_rules/pattern.h"

namespace dexlab::shrink {

/// For one thread at a time.
class NameIndex {
 public:
  explicit NameIndex(std::vector<std::string> names);

  const std::string& name(uint32_t position) const { return names_[position]; }

  /// The positions of all names that match, and maybe of others. They last as long as the index.
  std::span<const uint32_t> candidates(const keep_rules::Pattern& pattern);

 private:
  void index_trigrams();

  std::vector<std::string> names_;
  /// The positions, in the order of the names.
  std::vector<uint32_t> sorted_;
  /// For each hash of three bytes in a row, a range of `holders_`: the names that have them.
  std::vector<uint32_t> trigram_starts_;
  std::vector<uint32_t> holders_;
  /// The candidates so far that the trigrams could have narrowed down.
  size_t unnarrowed_ = 0;
};

}  // namespace dexlab::shrink
