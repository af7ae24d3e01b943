// Finds the longest of a set of prefixes with which a class's descriptor begins.
#pragma once

#include <tsl/robin_map.h>

#include <cstdint>
#include <string_view>
#include <vector>

namespace dexlab::desugar {

/// Borrows its texts.
class PrefixTable {
 public:
  struct Entry {
    /// Begins with 'L'. One that ends in ';' is a single class.
    std::string_view prefix;
    std::string_view value;
    /// The longest other entry with which this one begins.
    uint32_t shorter = kNone;
  };

  /// Of two entries with one prefix, the later counts.
  explicit PrefixTable(std::vector<Entry> entries);

  /// These give null if there is none. The second takes "a/b/C".
  const Entry* find(std::string_view descriptor) const;
  const Entry* find_by_name(std::string_view internal_name) const;

 private:
  static constexpr uint32_t kNone = ~uint32_t{0};

  uint32_t longest_from(uint32_t index, std::string_view internal_name) const;

  /// The machine format lists about a thousand single classes, which are hashed and not sorted.
  std::vector<Entry> classes_;
  tsl::robin_map<std::string_view, uint32_t> class_numbers_;
  /// The other entries, in order.
  std::vector<Entry> prefixes_;
};

}  // namespace dexlab::desugar
