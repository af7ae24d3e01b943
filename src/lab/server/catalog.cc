#include "lab/server/catalog.h"

#include <algorithm>

#include "lab/analysis/comparison_causes.h"
#include "lab/analysis/exactness.h"
#include "lab/analysis/sizes.h"
#include "lab/server/data/breakdown_files.h"

namespace dexlab::server {
namespace {

using history::Series;

/// By the id of each machine's own series.
std::map<int64_t, Metric> read_metrics(const history::Store& store, std::span<const Series> all) {
  std::map<int64_t, Metric> metrics;
  for (std::vector<Series>& group : analysis::group_sizes(all, {.metrics = {"*"}})) {
    for (Series& own : group) {
      std::swap(own, group.front());
      metrics[group.front().id] = {group, analysis::is_size(group.front()),
                                   analysis::is_exact(store, group.front())};
    }
  }
  return metrics;
}

history::Loans loans_for(const std::map<int64_t, Metric>& metrics) {
  history::Loans loans;
  for (const auto& [id, metric] : metrics) {
    for (const Series& other : std::span(metric.group).subspan(1)) {
      loans[metric.series().machine].emplace(other.machine, other.toolchain);
    }
  }
  return loans;
}

void index_runs(Machine& machine) {
  for (size_t i = 0; i < machine.timeline.slots.size(); ++i) {
    const history::Slot& slot = machine.timeline.slots[i];
    for (const int64_t run : slot.runs) machine.slot_of_run[run] = i;
    for (const int64_t run : slot.borrowed) machine.slot_of_run[run] = i;
  }
}

}  // namespace

std::span<const history::Slot> Line::page(size_t number) const {
  const auto start_of = [&](size_t page) {
    return std::ranges::lower_bound(slots, page * kPageSize, {}, &history::Slot::index);
  };
  return {start_of(number), start_of(number + 1)};
}

const Subject* Machine::find_subject(std::string_view benchmark, std::string_view toolchain) const {
  using Names = std::pair<std::string_view, std::string_view>;
  const auto names_of = [](const Subject& subject) {
    return Names(subject.first().benchmark, subject.first().toolchain);
  };
  const Names wanted(benchmark, toolchain);
  const auto found = std::ranges::lower_bound(subjects, wanted, {}, names_of);
  return found != subjects.end() && names_of(*found) == wanted ? &*found : nullptr;
}

const history::Slot* Machine::find_slot(int64_t run) const {
  const auto found = slot_of_run.find(run);
  return found == slot_of_run.end() ? nullptr : &timeline.slots[found->second];
}

int64_t Catalog::id_of_machine(std::string_view name) const {
  const auto found = std::ranges::find_if(
      machines, [&](const Machine& machine) { return machine.timeline.machine == name; });
  return found == machines.end() ? 0 : found->timeline.id;
}

Catalog read_catalog(const history::Store& store) {
  // The revision is read first: if a writer gets in between, it is old, and all is read again.
  Catalog catalog{.revision = history::read_revision(store),
                  .breakdowns = std::make_shared<BreakdownFiles>()};
  const std::vector<Series> all_series = store.series();
  std::map<int64_t, Metric> metrics = read_metrics(store, all_series);
  for (history::Timeline& timeline : history::read_timelines(store, loans_for(metrics))) {
    Machine& machine = catalog.machines.emplace_back(Machine{std::move(timeline)});
    machine.known_changes = std::make_shared<analysis::KnownChanges>();
    index_runs(machine);
    for (const Series& series : all_series) {
      if (series.machine != machine.timeline.machine) continue;
      if (machine.find_subject(series.benchmark, series.toolchain) == nullptr) {
        machine.subjects.emplace_back();
      }
      machine.subjects.back().metrics.push_back(std::move(metrics.at(series.id)));
    }
  }
  return catalog;
}

}  // namespace dexlab::server
