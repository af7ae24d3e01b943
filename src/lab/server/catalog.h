// What a history holds, without its samples. It never changes once read, so threads may share it.
#pragma once

#include <array>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "lab/history/timeline.h"

namespace dexlab::analysis {
class KnownChanges;
}

namespace dexlab::server {

/// How many commits of a line one file covers. The first chart reads at most two such pages.
inline constexpr size_t kPageSize = 100;

/// One benchmark with one toolchain on one machine.
struct Subject {
  std::vector<history::Series> series;  ///< Not empty.

  const history::Series& first() const { return series.front(); }
  int64_t id() const { return first().id; }
};

/// A sequence of slots that the chart can show.
struct Line {
  std::string_view name;
  std::span<const history::Slot> slots;

  /// The number of indices, which slots that are aside do not add to.
  size_t length() const { return slots.empty() ? 0 : slots.back().index + 1; }
  size_t page_count() const { return (length() + kPageSize - 1) / kPageSize; }
  std::span<const history::Slot> page(size_t number) const;
};

struct Machine {
  history::Timeline timeline;
  std::vector<Subject> subjects;
  /// Filled as verdicts need it.
  std::shared_ptr<analysis::KnownChanges> known_changes;

  Line main_line() const { return {"main", timeline.slots}; }
  std::array<Line, 2> lines() const { return {main_line(), {"releases", timeline.releases}}; }
  const Subject* find_subject(std::string_view benchmark, std::string_view toolchain) const;
};

struct Catalog {
  std::string revision;
  std::vector<Machine> machines;
  /// The ids of the series in which the same input always gives the same value.
  std::set<int64_t> exact_series;
};

Catalog read_catalog(const history::Store& store);

}  // namespace dexlab::server
