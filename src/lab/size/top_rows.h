// Ranking and cutting, for rows of sizes and rows of changes alike.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "lab/size/breakdown.h"

namespace dexlab::size {

/// Highest weight first, and then in the given order. See largest_first() for `count`.
template <typename T, typename Weight>
std::vector<T> top_rows(std::vector<T> rows, size_t count, Weight weight) {
  // Sorting small keys and moving each row once is several times faster than sorting the rows.
  using Key = std::pair<int64_t, size_t>;
  std::vector<Key> listed;
  std::vector<Key> last;
  listed.reserve(rows.size());
  for (size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].name == kFilteredOut) {
      last.emplace_back(1, i);
    } else {
      (count != 0 && is_remainder(rows[i].name) ? last : listed).emplace_back(-weight(rows[i]), i);
    }
  }
  const size_t shown = count == 0 ? listed.size() : std::min(count, listed.size());
  const auto rest = listed.begin() + static_cast<ptrdiff_t>(shown);
  std::nth_element(listed.begin(), rest, listed.end());
  std::sort(listed.begin(), rest);
  std::ranges::sort(last);

  std::vector<T> top;
  top.reserve(shown + 1 + last.size());
  const auto take = [&](const Key& key) { top.push_back(std::move(rows[key.second])); };
  std::for_each(listed.begin(), rest, take);
  if (rest != listed.end()) {
    T& more = top.emplace_back(T{fmt::format("({} more)", listed.size() - shown)});
    std::for_each(rest, listed.end(), [&](const Key& key) { more.add(rows[key.second]); });
  }
  std::ranges::for_each(last, take);
  return top;
}

}  // namespace dexlab::size
