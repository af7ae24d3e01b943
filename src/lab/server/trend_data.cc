// Sparklines, failures and detected steps.
#include <algorithm>

#include "lab/analysis/steps/changes.h"
#include "lab/history/metrics.h"
#include "lab/server/data.h"

namespace dexlab::server {
namespace {

using history::Slot;

constexpr size_t kSparklineCommits = 50;

/// How far back the overview looks for steps: as far as a fixed amount of work reaches.
size_t searched_commits(const Machine& machine) {
  constexpr size_t kPoints = 20'000;
  return std::clamp<size_t>(kPoints / (machine.subjects.size() + 1), 250, 2000);
}

/// The last slots that are not aside, oldest first.
std::vector<Slot> latest_slots(const Machine& machine, size_t count) {
  const std::vector<Slot>& all = machine.timeline.slots;
  std::vector<Slot> latest;
  for (auto slot = all.rbegin(); slot != all.rend() && latest.size() < count; ++slot) {
    if (!slot->aside) latest.push_back(*slot);
  }
  std::ranges::reverse(latest);
  return latest;
}

/// Runtime and DEX size, or the first metric where there is neither.
std::vector<history::Series> sparkline_series(const Subject& subject) {
  std::vector<history::Series> chosen;
  std::ranges::copy_if(subject.series, std::back_inserter(chosen), [](const history::Series& s) {
    return s.metric == history::metric::kWallTime || s.metric == history::metric::kDexSize;
  });
  if (chosen.empty()) chosen.push_back(subject.first());
  return chosen;
}

Json sparkline_json(const history::Store& store, const history::Series& series,
                    std::span<const Slot> slots) {
  std::map<int64_t, std::vector<double>> by_run;
  for (history::Point& point :
       store.points(series.id, {slots.front().position, slots.back().position})) {
    by_run[point.run_id] = std::move(point.samples);
  }
  Json values = Json::array();
  for (const Slot& slot : slots) {
    std::vector<double> samples;
    for (const int64_t run : slot.runs) std::ranges::copy(by_run[run], std::back_inserter(samples));
    values.push_back(samples.empty() ? Json() : Json(analysis::median(samples)));
  }
  return {{"series", series.id}, {"values", std::move(values)}};
}

Json problems_json(const history::Store& store, const Slot& slot) {
  Json problems = Json::array();
  for (const auto& [toolchain, result] : newest_results(store, slot)) {
    const bool nondeterministic = result.is_nondeterministic();
    const bool failed =
        result.status != history::Status::kOk && result.status != history::Status::kUnsupported;
    if (!failed && !nondeterministic) continue;
    Json& json =
        problems.emplace_back(outcome_json(result.status, result.message, nondeterministic));
    json["benchmark"] = result.benchmark;
    json["toolchain"] = toolchain;
  }
  return problems;
}

std::vector<analysis::Change> changes_from(const history::Store& store,
                                           analysis::ChangeFinder& finder,
                                           const history::Series& series, int64_t first_position) {
  return finder.find(
      series, store.points(series.id, {.first_position = first_position, .baselines_only = true}));
}

Json step_json(const analysis::Change& change) {
  Json json = {{"series", change.series.id},        {"commit", change.commit.hash},
               {"previous", change.previous.hash},  {"before", change.ratio.before},
               {"after", change.ratio.after},       {"confirmed", change.confirmed},
               {"suspects", change.suspects.size()}};
  if (const auto& interval = change.ratio.interval; interval && change.ratio.before != 0) {
    json["interval"] = {100 * (interval->low - 1), 100 * (interval->high - 1)};
  }
  if (!change.attribution.blames_commit()) json["cause"] = name_of(change.attribution.cause);
  if (change.accepted) json["note"] = *change.accepted;
  return json;
}

}  // namespace

Json overview_json(const history::Store& store, const Machine& machine) {
  const std::vector<Slot> slots = latest_slots(machine, kSparklineCommits);
  Json sparklines = Json::array();
  for (const Subject& subject : machine.subjects) {
    for (const history::Series& series : sparkline_series(subject)) {
      sparklines.push_back(sparkline_json(store, series, slots));
    }
  }
  return {{"latest", slots_json(store, std::span(slots).last(1)).at(0)},
          {"problems", problems_json(store, slots.back())},
          {"sparklines", std::move(sparklines)}};
}

Json changes_json(const history::Store& store, const Machine& machine) {
  const std::vector<Slot> slots = latest_slots(machine, searched_commits(machine));
  analysis::ChangeFinder finder(store);
  std::map<int64_t, Json, std::greater<>> by_position;
  for (const Subject& subject : machine.subjects) {
    for (const history::Series& series : subject.series) {
      if (!analysis::is_headline(series.metric)) continue;
      for (const auto& change : changes_from(store, finder, series, slots.front().position)) {
        if (!change.attribution.blames_commit()) continue;
        const auto slot = std::ranges::find(slots, change.commit.position, &Slot::position);
        if (slot == slots.end()) continue;  // Measured since the catalog was read.
        Json& entry = by_position[slot->position];
        entry["slot"] = slot_json(*slot, change.commit);
        entry["steps"].push_back(step_json(change));
      }
    }
  }
  Json commits = Json::array();
  for (auto& [position, entry] : by_position) commits.push_back(std::move(entry));
  return {{"window", slots.size()}, {"commits", std::move(commits)}};
}

Json steps_json(const history::Store& store, const history::Series& series) {
  analysis::ChangeFinder finder(store);
  Json steps = Json::array();
  for (const auto& change : changes_from(store, finder, series, 0)) {
    steps.push_back(step_json(change));
  }
  return steps;
}

}  // namespace dexlab::server
