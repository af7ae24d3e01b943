#include "lab/size/row.h"

#include <algorithm>

namespace dexlab::size {

void join_by_name(std::vector<Row>& rows) {
  if (std::ranges::adjacent_find(rows, std::greater_equal(), &Row::name) == rows.end()) return;
  std::ranges::sort(rows, {}, &Row::name);
  size_t kept = 0;
  for (size_t i = 0; i < rows.size(); ++i) {
    if (kept > 0 && rows[kept - 1].name == rows[i].name) {
      rows[kept - 1].add(rows[i]);
    } else if (kept++ != i) {
      rows[kept - 1] = std::move(rows[i]);
    }
  }
  rows.resize(kept);
}

}  // namespace dexlab::size
