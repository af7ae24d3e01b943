#include "lab/size/diff.h"

#include <algorithm>
#include <cstdlib>

#include "lab/size/breakdown.h"
#include "lab/size/top_rows.h"

namespace dexlab::size {

Status Change::status() const {
  if (before == after) return Status::kUnchanged;
  if (before == 0) return Status::kAdded;
  if (after == 0) return Status::kRemoved;
  return after > before ? Status::kGrown : Status::kShrunk;
}

void Change::add(const Change& other) {
  before += other.before;
  after += other.after;
  shared_before += other.shared_before;
  shared_after += other.shared_after;
}

std::vector<Change> match_rows(std::vector<Row> before, std::vector<Row> after) {
  std::vector<Change> changes;
  auto old_row = before.begin();
  auto new_row = after.begin();
  while (old_row != before.end() || new_row != after.end()) {
    const bool has_old =
        old_row != before.end() && (new_row == after.end() || old_row->name <= new_row->name);
    const bool has_new = new_row != after.end() && (!has_old || old_row->name == new_row->name);
    Change& change = changes.emplace_back(Change{std::move((has_old ? old_row : new_row)->name)});
    if (has_old) {
      change.before = old_row->bytes();
      change.shared_before = old_row->shared;
      ++old_row;
    }
    if (has_new) {
      change.after = new_row->bytes();
      change.shared_after = new_row->shared;
      ++new_row;
    }
  }
  return changes;
}

std::vector<Change> largest_first(std::vector<Change> changes, size_t count) {
  std::erase_if(changes, [](const Change& change) { return change.growth() == 0; });
  return top_rows(std::move(changes), count,
                  [](const Change& change) { return std::abs(change.growth()); });
}

Tally tally(const std::vector<Change>& changes) {
  Tally result;
  for (const Change& change : changes) {
    if (is_remainder(change.name)) continue;
    const Status status = change.status();
    const bool is_resized = status == Status::kGrown || status == Status::kShrunk;
    if (is_resized && change.exclusive_growth() == 0) {
      ++result.shared_only;
    } else {
      ++result.counts[static_cast<size_t>(status)];
    }
  }
  return result;
}

}  // namespace dexlab::size
