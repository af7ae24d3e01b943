#pragma once

#include <algorithm>

namespace dexlab {

/// A stable sort for lists that are nearly always short. std::stable_sort would allocate for each.
template <typename Range, typename Less>
void stable_sort_few(Range&& items, Less less) {
  constexpr size_t kFew = 12;
  if (std::size(items) > kFew) return std::stable_sort(std::begin(items), std::end(items), less);
  for (size_t sorted = 1; sorted < std::size(items); ++sorted) {
    for (size_t i = sorted; i != 0 && less(items[i], items[i - 1]); --i)
      std::swap(items[i], items[i - 1]);
  }
}

}  // namespace dexlab
