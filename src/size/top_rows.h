// Ranking and cutting, for rows of sizes and rows of changes alike. kFilteredOut always stays last.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "size/breakdown.h"

namespace dexlab::size {

/// Highest weight first; rows of one weight keep their order.
template <typename T, typename Weight>
void rank(std::vector<T>& rows, Weight weight) {
  // Sorting small keys and moving each row once is several times faster than sorting the rows.
  std::vector<std::pair<int64_t, size_t>> keys;
  keys.reserve(rows.size());
  for (const T& row : rows) {
    keys.emplace_back(row.name == kFilteredOut ? 1 : -weight(row), keys.size());
  }
  std::ranges::sort(keys);
  std::vector<T> ranked;
  ranked.reserve(rows.size());
  for (const auto& key : keys) ranked.push_back(std::move(rows[key.second]));
  rows = std::move(ranked);
}

template <typename T>
void sum_after(std::vector<T>& rows, size_t count) {
  if (count == 0) return;
  std::vector<T> remainders;
  const auto is_left_over = [](const T& row) { return is_remainder(row.name); };
  std::ranges::copy_if(rows, std::back_inserter(remainders), is_left_over);
  std::erase_if(rows, is_left_over);
  if (rows.size() > count) {
    const auto sum = rows.begin() + static_cast<ptrdiff_t>(count);
    std::for_each(sum + 1, rows.end(), [&](const T& row) { sum->add(row); });
    sum->name = fmt::format("({} more)", rows.size() - count);
    rows.erase(sum + 1, rows.end());
  }
  rows.insert(rows.end(), remainders.begin(), remainders.end());
}

}  // namespace dexlab::size
