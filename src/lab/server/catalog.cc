#include "lab/server/catalog.h"

#include <algorithm>

#include "lab/analysis/comparison_causes.h"
#include "lab/analysis/exactness.h"

namespace dexlab::server {

std::span<const history::Slot> Line::page(size_t number) const {
  const auto start_of = [&](size_t page) {
    return std::ranges::lower_bound(slots, page * kPageSize, {}, &history::Slot::index);
  };
  return {start_of(number), start_of(number + 1)};
}

const Subject* Machine::find_subject(std::string_view benchmark, std::string_view toolchain) const {
  const auto found = std::ranges::find_if(subjects, [&](const Subject& subject) {
    return subject.first().benchmark == benchmark && subject.first().toolchain == toolchain;
  });
  return found == subjects.end() ? nullptr : &*found;
}

Catalog read_catalog(const history::Store& store) {
  // The revision is read first: if a writer gets in between, it is old, and all is read again.
  Catalog catalog{.revision = history::read_revision(store)};
  const std::vector<history::Series> all_series = store.series();
  for (history::Timeline& timeline : history::read_timelines(store)) {
    Machine& machine = catalog.machines.emplace_back(Machine{std::move(timeline)});
    machine.known_changes = std::make_shared<analysis::KnownChanges>();
    for (const history::Series& series : all_series) {
      if (series.machine != machine.timeline.machine) continue;
      if (machine.find_subject(series.benchmark, series.toolchain) == nullptr) {
        machine.subjects.emplace_back();
      }
      machine.subjects.back().series.push_back(series);
      if (analysis::is_exact(store, series)) catalog.exact_series.insert(series.id);
    }
  }
  return catalog;
}

}  // namespace dexlab::server
