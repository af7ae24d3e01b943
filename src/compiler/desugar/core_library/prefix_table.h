// Finds the longest of a set of prefixes with which a text begins.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

namespace dexlab::desugar {

/// Borrows its texts.
class PrefixTable {
 public:
  struct Entry {
    std::string_view prefix;
    std::string_view value;
    /// The longest other entry with which this one begins.
    uint32_t shorter = kNone;
  };

  PrefixTable() = default;
  explicit PrefixTable(std::vector<Entry> entries) : entries_(std::move(entries)) {
    std::ranges::stable_sort(entries_, {}, &Entry::prefix);
    for (uint32_t i = 1; i < entries_.size(); ++i) {
      entries_[i].shorter = longest_from(i - 1, entries_[i].prefix);
    }
  }

  bool empty() const { return entries_.empty(); }

  /// Null if there is none.
  const Entry* find(std::string_view text) const {
    // Every prefix of the text is also one of the last entry that does not sort after the text.
    const auto after = std::ranges::upper_bound(entries_, text, {}, &Entry::prefix);
    if (after == entries_.begin()) return nullptr;
    const uint32_t found = longest_from(after - 1 - entries_.begin(), text);
    return found == kNone ? nullptr : &entries_[found];
  }

 private:
  static constexpr uint32_t kNone = ~uint32_t{0};

  uint32_t longest_from(uint32_t index, std::string_view text) const {
    while (index != kNone && !text.starts_with(entries_[index].prefix)) {
      index = entries_[index].shorter;
    }
    return index;
  }

  std::vector<Entry> entries_;
};

}  // namespace dexlab::desugar
