// What a history holds, without its samples. It never changes once read, so threads may share it.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "lab/history/timeline.h"

namespace dexlab::analysis {
class KnownChanges;
}

namespace dexlab::server {

class BreakdownFiles;

/// How many commits of a line one file covers. The first chart reads at most two such pages.
inline constexpr size_t kPageSize = 100;

/// One metric of a subject.
struct Metric {
  /// The machine's own series and, of a size, those of the other machines after it.
  std::vector<history::Series> group;
  bool is_size = false;
  /// The same input always gives the same value.
  bool exact = false;

  const history::Series& series() const { return group.front(); }
};

/// One benchmark with one toolchain on one machine.
struct Subject {
  std::vector<Metric> metrics;  ///< Not empty.

  const history::Series& first() const { return metrics.front().series(); }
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
  std::vector<Subject> subjects;  ///< Sorted by benchmark and toolchain.
  /// For each run, own or borrowed, the element of the timeline's slots that holds it.
  std::unordered_map<int64_t, size_t> slot_of_run;
  /// Filled as steps and verdicts need it.
  std::shared_ptr<analysis::KnownChanges> known_changes;

  Line main_line() const { return {"main", timeline.slots}; }
  std::array<Line, 2> lines() const { return {main_line(), {"releases", timeline.releases}}; }
  const Subject* find_subject(std::string_view benchmark, std::string_view toolchain) const;
  /// A slot's id is one of its runs.
  const history::Slot* find_slot(int64_t run) const;
};

struct Catalog {
  std::string revision;
  std::vector<Machine> machines;
  std::shared_ptr<BreakdownFiles> breakdowns;

  /// Files name a machine by its id, so that a site has one place in which to hide a host's name.
  int64_t id_of_machine(std::string_view name) const;
};

Catalog read_catalog(const history::Store& store);

}  // namespace dexlab::server
