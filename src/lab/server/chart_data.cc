// The index, and the pages of commits and values that the chart is drawn from.
#include <algorithm>

#include "lab/server/data.h"

namespace dexlab::server {
namespace {

using history::Slot;
using history::SlotKind;

Json subject_json(const Catalog& catalog, const Subject& subject) {
  Json all_series = Json::array();
  for (const history::Series& series : subject.series) {
    all_series.push_back({{"id", series.id},
                          {"metric", series.metric},
                          {"unit", series.unit},
                          {"higher_is_better", series.better == history::Better::kHigher},
                          {"exact", catalog.exact_series.contains(series.id)}});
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

Json machine_json(const history::Store& store, const Catalog& catalog, const Machine& machine) {
  const history::Timeline& timeline = machine.timeline;
  const auto is_try = [](const Slot& slot) { return slot.aside && slot.kind != SlotKind::kBranch; };
  Json json = {{"id", timeline.id},
               {"name", timeline.machine},
               {"details", timeline.machine_details},
               {"branches", branches_json(timeline.slots)},
               {"has_tries", std::ranges::any_of(timeline.slots, is_try)},
               {"newest", slots_json(store, {&timeline.slots.at(timeline.newest), 1}).at(0)},
               {"subjects", Json::array()}};
  for (const Line& line : machine.lines()) json["length"][std::string(line.name)] = line.length();
  for (const Subject& subject : machine.subjects) {
    json["subjects"].push_back(subject_json(catalog, subject));
  }
  return json;
}

/// Most series are sizes, which repeat one value for every iteration.
Json samples_json(const std::vector<double>& samples) {
  const bool all_equal = std::ranges::min(samples) == std::ranges::max(samples);
  return all_equal ? Json::array({samples.front()}) : Json(samples);
}

}  // namespace

Json index_json(const history::Store& store, const Catalog& catalog) {
  Json machines = Json::array();
  for (const Machine& machine : catalog.machines) {
    machines.push_back(machine_json(store, catalog, machine));
  }
  return {
      {"revision", catalog.revision}, {"page_size", kPageSize}, {"machines", std::move(machines)}};
}

Json slot_json(const Slot& slot, const history::Commit& commit) {
  return {{"id", slot.id},         {"kind", name_of(slot.kind)}, {"branch", slot.branch},
          {"index", slot.index},   {"aside", slot.aside},        {"hash", commit.hash},
          {"title", commit.title}, {"author", commit.author},    {"time", commit.time},
          {"url", commit.url},     {"version", commit.version}};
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

Json outcome_json(history::Status status, std::string_view message, bool nondeterministic) {
  constexpr size_t kLongestMessage = 200;
  return {{"status", name_of(status)},
          {"message", message.substr(0, std::min(message.find('\n'), kLongestMessage))},
          {"nondeterministic", nondeterministic}};
}

Json values_json(const history::Store& store, std::span<const Slot> slots, const Subject& subject) {
  Json by_slot = Json::object();
  for (const history::SlotValues& values :
       read_values(store, slots, subject.first().benchmark, subject.first().toolchain)) {
    Json& json = by_slot[std::to_string(values.slot_id)];
    json = outcome_json(values.status, values.message, values.nondeterministic);
    json["samples"] = json["warmups"] = Json::object();
    for (const auto& [id, samples] : values.series) {
      const std::string key = std::to_string(id);
      json["samples"][key] = samples_json(samples.measured);
      if (!samples.warmups.empty()) json["warmups"][key] = samples_json(samples.warmups);
    }
  }
  return by_slot;
}

}  // namespace dexlab::server
