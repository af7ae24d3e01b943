// Detected steps, and sizes that are in conflict.
#include <algorithm>

#include "lab/analysis/comparison_causes.h"
#include "lab/history/metrics.h"
#include "lab/server/data/data.h"

namespace dexlab::server {
namespace {

using analysis::Change;
using history::Slot;

constexpr size_t kMostSuspects = 50;

/// The slots of the line in which the overview looks for steps, by their positions: as many as a
/// fixed amount of work reaches.
std::map<int64_t, const Slot*> searched_slots(const Machine& machine) {
  constexpr size_t kPoints = 20'000;
  const size_t wanted = std::clamp<size_t>(kPoints / (machine.subjects.size() + 1), 250, 2000);
  const std::vector<Slot>& all = machine.timeline.slots;
  std::map<int64_t, const Slot*> searched;
  size_t own = 0;
  for (auto slot = all.rbegin(); slot != all.rend() && own < wanted; ++slot) {
    if (slot->aside) continue;
    searched[slot->position] = &*slot;
    own += slot->runs.empty() ? 0 : 1;
  }
  return searched;
}

Json step_json(const Change& change) {
  Json json = {{"series", change.series.id},        {"commit", change.commit.hash},
               {"previous", change.previous.hash},  {"before", change.ratio.before},
               {"after", change.ratio.after},       {"confirmed", change.confirmed},
               {"suspects", change.suspects.size()}};
  add_interval(json, change.ratio);
  add_attribution(json, change.attribution);
  if (change.accepted) json["note"] = *change.accepted;
  return json;
}

/// The overview lists the suspects themselves, which may lack a slot.
class ChangeList {
 public:
  explicit ChangeList(const history::Store& store) : store_(store) {}

  void add(const Slot& slot, const Change& change) {
    Json& entry = by_position_[slot.position];
    entry["slot"] = slot_json(slot, change.commit);
    entry["steps"].push_back(step_json(change));
    if (change.suspects.size() < 2) return;
    const auto listed =
        std::span(change.suspects).last(std::min(change.suspects.size(), kMostSuspects));
    for (const std::string& hash : listed) {
      entry["steps"].back()["suspect_hashes"].push_back(hash);
      if (!suspects_.contains(hash)) suspects_[hash] = store_.find_commit(hash);
    }
  }

  Json json() const {
    Json json = {{"commits", Json::array()}, {"suspects", Json::array()}};
    for (const auto& [position, entry] : by_position_) json["commits"].push_back(entry);
    for (const auto& [hash, commit] : suspects_) {
      if (commit) json["suspects"].push_back(commit_json(*commit));
    }
    return json;
  }

 private:
  const history::Store& store_;
  std::map<int64_t, Json, std::greater<>> by_position_;
  std::map<std::string, std::optional<history::Commit>> suspects_;
};

}  // namespace

Json changes_json(const Source& source) {
  const auto& [store, catalog, machine] = source;
  const std::map<int64_t, const Slot*> slots = searched_slots(machine);
  const history::Window window{.first_position = slots.begin()->first, .baselines_only = true};
  analysis::ChangeFinder finder(store);
  ChangeList changes(store);
  Json conflicts = Json::array();
  for (const Subject& subject : machine.subjects) {
    for (const Metric& metric : subject.metrics) {
      const history::Series& series = metric.series();
      if (!is_searched(metric)) continue;
      const std::vector<history::Point> points = analysis::points_of(store, metric.group, window);
      for (const Change& change : finder.find(series, points)) {
        // One that is absent was measured since the catalog was read.
        const auto slot = slots.find(change.commit.position);
        if (slot != slots.end()) changes.add(*slot->second, change);
      }
      for (const analysis::Conflict& conflict : analysis::conflicts_among(store, series, points)) {
        conflicts.push_back({{"series", series.id},
                             {"commit", conflict.commit},
                             {"sides", sides_json(catalog, conflict)}});
      }
    }
  }
  Json json = changes.json();
  json["window"] = slots.size();
  json["conflicts"] = std::move(conflicts);
  return json;
}

bool is_searched(const Metric& metric) { return analysis::Selection().includes(metric.series()); }

bool has_steps(const Metric& metric) {
  return !metric.series().metric.starts_with(history::metric::kSectionPrefix);
}

Json steps_json(const Source& source, const Metric& metric) {
  analysis::ChangeFinder finder(source.store);
  const std::vector<Change> changes =
      metric.is_size ? finder.find(metric.series(), analysis::points_of(source.store, metric.group,
                                                                        {.baselines_only = true}))
                     : source.machine.known_changes->of(source.store, finder, metric.series());
  Json steps = Json::array();
  for (const Change& change : changes) steps.push_back(step_json(change));
  return steps;
}

}  // namespace dexlab::server
