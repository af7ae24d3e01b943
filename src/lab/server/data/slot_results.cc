#include "lab/server/data/slot_results.h"

#include <algorithm>

namespace dexlab::server {
namespace {

using history::Point;
using history::Result;

void add_points(Entry& entry, const history::Slot& slot, const history::Run& run,
                const Result& result, bool is_own) {
  for (const Metric& metric : entry.subject->metrics) {
    const history::Measurement* values = measurement_of(result, metric.series());
    if (values == nullptr || !(is_own || metric.is_size)) continue;
    entry.points[metric.series().id].push_back(
        {run.commit, slot.position, run.id, result.id, run.can_be_baseline(), values->samples});
  }
}

void add_run(const Source& source, int64_t run_id, SlotResults& all) {
  const history::Run run = source.store.run(run_id);
  if (run_id == all.slot->id) all.run = run;
  const bool is_own = run.machine == source.machine.timeline.machine;
  for (Result& result : source.store.results(run_id)) {
    const Subject* subject = source.machine.find_subject(result.benchmark, run.toolchain);
    if (!is_own && subject == nullptr) continue;
    Entry& entry = all.entries[{result.benchmark, run.toolchain}];
    entry.subject = subject;
    if (subject != nullptr) add_points(entry, *all.slot, run, result, is_own);
    if (!is_own) continue;
    if (result.status == history::Status::kOk) entry.standing = result;
    entry.shown = std::move(result);
  }
}

void settle_sizes(const history::Store& store, Entry& entry) {
  entry.sized_id = entry.standing.id;
  if (entry.subject == nullptr) return;
  // By result and run: how many of the sizes that stand are its own.
  std::map<std::pair<int64_t, int64_t>, int> agreements;
  for (const Metric& metric : entry.subject->metrics) {
    const history::Series& series = metric.series();
    const auto found = entry.points.find(series.id);
    if (found == entry.points.end()) continue;
    std::ranges::sort(found->second, {}, &Point::result_id);
    if (!metric.is_size) continue;
    const Point point = analysis::standing_points(series, found->second).front();
    std::erase_if(entry.standing.measurements, [&](const history::Measurement& other) {
      return other.metric == series.metric && other.unit == series.unit;
    });
    entry.standing.measurements.push_back(
        {series.metric, series.unit, series.better, point.samples});
    for (const Point& one : found->second) {
      agreements[{one.result_id, one.run_id}] +=
          one.samples.front() == point.samples.front() ? 1 : 0;
    }
  }
  if (agreements.empty()) return;
  const auto rank = [](const auto& one) { return std::pair(one.second, one.first); };
  const auto [result_id, run_id] = std::ranges::max_element(agreements, {}, rank)->first;
  entry.sized_id = result_id;
  if (entry.standing.id != 0) return;
  entry.standing.id = result_id;
  entry.lender = store.run(run_id).machine;
}

}  // namespace

const history::Measurement* measurement_of(const Result& result, const history::Series& series) {
  const history::Measurement* found = result.find(series.metric);
  const bool has_samples =
      found != nullptr && found->unit == series.unit && !found->samples.empty();
  return has_samples ? found : nullptr;
}

SlotResults read_slot_results(const Source& source, const history::Slot& slot) {
  SlotResults all{&slot};
  for (const int64_t run : slot.runs) add_run(source, run, all);
  for (const int64_t run : slot.borrowed) add_run(source, run, all);
  for (auto& [names, entry] : all.entries) {
    settle_sizes(source.store, entry);
    if (entry.shown.id == 0) entry.shown = entry.standing;
  }
  std::erase_if(all.entries, [](const auto& one) { return one.second.shown.id == 0; });
  return all;
}

}  // namespace dexlab::server
