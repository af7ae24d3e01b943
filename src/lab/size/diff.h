// What was added, removed, grown and shrunk between two breakdowns.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "lab/size/row.h"

namespace dexlab::size {

enum class Status : uint8_t { kAdded, kRemoved, kGrown, kShrunk, kUnchanged };
inline constexpr std::array<std::string_view, 5> kStatusNames{"added", "removed", "grown", "shrunk",
                                                              "unchanged"};

constexpr std::string_view name_of(Status status) {
  return kStatusNames[static_cast<size_t>(status)];
}

struct Change {
  std::string name;
  /// 0 on the side that lacks the row.
  int64_t before = 0;
  int64_t after = 0;
  /// The shared part of each.
  int64_t shared_before = 0;
  int64_t shared_after = 0;

  int64_t growth() const { return after - before; }
  int64_t exclusive_growth() const { return growth() - (shared_after - shared_before); }
  Status status() const;
  void add(const Change& other);
};

/// Every row of either list, sorted by name as both lists must be.
std::vector<Change> match_rows(std::vector<Row> before, std::vector<Row> after);

/// Drops the unchanged rows and puts the largest change first, in either direction. `count` is as
/// for rows.
std::vector<Change> largest_first(std::vector<Change> changes, size_t count = 0);

struct Tally {
  /// By Status, without the rows below.
  std::array<int64_t, kStatusNames.size()> counts{};
  /// Rows that grew or shrank only because what they share is now split another way.
  int64_t shared_only = 0;
};

/// Leaves out overhead.
Tally tally(const std::vector<Change>& changes);

}  // namespace dexlab::size
