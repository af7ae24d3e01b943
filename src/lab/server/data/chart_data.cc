// The index, and the pages of commits and values that the chart is drawn from.
#include <algorithm>
#include <set>

#include "lab/server/data/data.h"

namespace dexlab::server {
namespace {

using history::Slot;
using history::SlotKind;

Json subject_json(const Subject& subject) {
  Json all_series = Json::array();
  for (const Metric& metric : subject.metrics) {
    const history::Series& series = metric.series();
    all_series.push_back({{"id", series.id},
                          {"metric", series.metric},
                          {"unit", series.unit},
                          {"higher_is_better", series.better == history::Better::kHigher},
                          {"exact", metric.exact}});
  }
  return {{"id", subject.id()},
          {"benchmark", subject.first().benchmark},
          {"parent", subject.first().parent},
          {"toolchain", subject.first().toolchain},
          {"series", std::move(all_series)}};
}

/// The one that started last comes first.
Json branches_json(std::span<const Slot> slots) {
  Json branches = Json::array();
  std::set<std::string_view> seen;
  for (size_t i = slots.size(); i-- > 0;) {
    const Slot& slot = slots[i];
    if (slot.aside && slot.kind == SlotKind::kBranch && seen.insert(slot.branch).second) {
      branches.push_back({{"name", slot.branch}, {"index", slot.index}});
    }
  }
  return branches;
}

Json machine_json(const history::Store& store, const Machine& machine) {
  const history::Timeline& timeline = machine.timeline;
  const auto is_try = [](const Slot& slot) { return slot.aside && slot.kind != SlotKind::kBranch; };
  Json json = {{"id", timeline.id},
               {"name", timeline.machine},
               {"details", timeline.machine_details},
               {"branches", branches_json(timeline.slots)},
               {"has_tries", std::ranges::any_of(timeline.slots, is_try)},
               {"newest", slots_json(store, {&timeline.slots.at(timeline.newest), 1}).at(0)},
               {"subjects", Json::array()}};
  for (const Slot& slot : timeline.slots) {
    if (!slot.aside && !slot.runs.empty()) json["last_own_index"] = slot.index;
  }
  for (const Line& line : machine.lines()) json["length"][std::string(line.name)] = line.length();
  for (const Subject& subject : machine.subjects) {
    json["subjects"].push_back(subject_json(subject));
  }
  return json;
}

/// Most series are sizes, which repeat one value for every iteration.
Json samples_json(const std::vector<double>& samples) {
  const bool all_equal = std::ranges::min(samples) == std::ranges::max(samples);
  return all_equal ? Json::array({samples.front()}) : Json(samples);
}

using RunValues = history::SlotValues;

/// The values of a subject at each run of some slots, by the run.
std::map<int64_t, RunValues> read_run_values(const history::Store& store,
                                             std::span<const Slot> slots, const Subject& subject) {
  std::vector<Slot> single_runs;
  for (const Slot& slot : slots) {
    for (const int64_t run : slot.runs) single_runs.push_back({.id = run, .runs = {run}});
    for (const int64_t run : slot.borrowed) single_runs.push_back({.id = run, .runs = {run}});
  }
  std::map<int64_t, RunValues> by_run;
  for (RunValues& values :
       read_values(store, single_runs, subject.first().benchmark, subject.first().toolchain)) {
    by_run[values.slot_id] = std::move(values);
  }
  return by_run;
}

/// The points of `runs` that belong to a metric, in that order.
std::vector<history::Point> points_in(std::span<const RunValues* const> runs,
                                      const Metric& metric) {
  std::vector<history::Point> points;
  for (const RunValues* run : runs) {
    for (const history::Series& series : metric.group) {
      const auto found = run->series.find(series.id);
      if (found == run->series.end()) continue;
      points.push_back({.run_id = run->slot_id,
                        .result_id = run->slot_id,
                        .samples = found->second.measured,
                        .warmups = found->second.warmups});
    }
  }
  return points;
}

void add_metric(const Source& source, const Metric& metric, std::vector<history::Point> points,
                Json& json) {
  const std::string key = std::to_string(metric.series().id);
  if (metric.is_size && points.size() > 1) {
    std::ranges::sort(points, {}, &history::Point::run_id);
    for (const auto& conflict : analysis::conflicts_among(source.store, metric.series(), points)) {
      json["conflicts"][key] = sides_json(source.catalog, conflict);
    }
    points = analysis::standing_points(metric.series(), std::move(points));
  }
  std::vector<double> samples;
  std::vector<double> warmups;
  for (const history::Point& point : points) {
    std::ranges::copy(point.samples, std::back_inserter(samples));
    std::ranges::copy(point.warmups, std::back_inserter(warmups));
  }
  if (!samples.empty()) json["samples"][key] = samples_json(samples);
  if (!warmups.empty()) json["warmups"][key] = samples_json(warmups);
}

/// Null if the slot has nothing of the subject.
Json slot_values_json(const Source& source, const Slot& slot, const Subject& subject,
                      const std::map<int64_t, RunValues>& by_run) {
  std::vector<const RunValues*> runs;
  const auto add_run = [&](int64_t run) {
    if (const auto found = by_run.find(run); found != by_run.end()) runs.push_back(&found->second);
  };
  std::for_each(slot.runs.rbegin(), slot.runs.rend(), add_run);
  const bool has_own = !runs.empty();
  Json json = has_own ? outcome_json(runs[0]->status, runs[0]->message,
                                     std::ranges::any_of(runs, &RunValues::nondeterministic))
                      : outcome_json(history::Status::kOk, "", false);
  std::ranges::for_each(slot.borrowed, add_run);
  json["samples"] = json["warmups"] = Json::object();
  for (const Metric& metric : subject.metrics) {
    add_metric(source, metric, points_in(runs, metric), json);
  }
  if (has_own) return json;
  json["borrowed"] = true;
  return json["samples"].empty() ? Json() : json;
}

}  // namespace

Json index_json(const history::Store& store, const Catalog& catalog) {
  Json machines = Json::array();
  for (const Machine& machine : catalog.machines) {
    machines.push_back(machine_json(store, machine));
  }
  return {
      {"revision", catalog.revision}, {"page_size", kPageSize}, {"machines", std::move(machines)}};
}

Json slots_json(const history::Store& store, std::span<const Slot> slots) {
  const auto [first, last] = std::ranges::minmax_element(slots, {}, &Slot::position);
  const std::vector<history::Commit> commits = store.commits(first->position, last->position);
  Json all = Json::array();
  for (const Slot& slot : slots) {
    const auto commit =
        std::ranges::lower_bound(commits, slot.position, {}, &history::Commit::position);
    // A writer may have moved the commit since the catalog was read. The page then loads again.
    if (commit == commits.end() || commit->position != slot.position) continue;
    all.push_back(slot_json(slot, *commit));
  }
  return all;
}

Json values_json(const Source& source, std::span<const Slot> slots, const Subject& subject) {
  const std::map<int64_t, RunValues> by_run = read_run_values(source.store, slots, subject);
  Json by_slot = Json::object();
  for (const Slot& slot : slots) {
    Json json = slot_values_json(source, slot, subject, by_run);
    if (!json.is_null()) by_slot[std::to_string(slot.id)] = std::move(json);
  }
  return by_slot;
}

}  // namespace dexlab::server
