// Sparklines and recent failures.
#include <algorithm>

#include "lab/history/metrics.h"
#include "lab/server/data/data.h"

namespace dexlab::server {
namespace {

using history::Slot;
using history::Status;

constexpr size_t kRecentCommits = 50;

enum class Runs : uint8_t { kOwn, kAny };

/// The last slots that are not aside, oldest first.
std::vector<Slot> recent_slots(const Machine& machine, Runs runs) {
  const std::vector<Slot>& all = machine.timeline.slots;
  std::vector<Slot> recent;
  for (auto slot = all.rbegin(); slot != all.rend() && recent.size() < kRecentCommits; ++slot) {
    if (!slot->aside && (runs == Runs::kAny || !slot->runs.empty())) recent.push_back(*slot);
  }
  std::ranges::reverse(recent);
  return recent;
}

/// Runtime, DEX size and download size, or the first metric where there is none of those.
std::vector<const Metric*> sparkline_metrics(const Subject& subject) {
  std::vector<const Metric*> chosen;
  for (const Metric& metric : subject.metrics) {
    const std::string& name = metric.series().metric;
    if (name == history::metric::kWallTime || name == history::metric::kDexSize ||
        name == history::metric::kAppDownload) {
      chosen.push_back(&metric);
    }
  }
  if (chosen.empty()) chosen.push_back(&subject.metrics.front());
  return chosen;
}

Json sparkline_json(const Source& source, const Metric& metric, std::span<const Slot> slots) {
  Json json = {{"series", metric.series().id}, {"values", Json::array()}};
  if (slots.empty()) return json;
  std::map<int64_t, std::vector<history::Point>> by_slot;
  for (history::Point& point : analysis::points_of(
           source.store, metric.group, {slots.front().position, slots.back().position})) {
    const Slot* slot = source.machine.find_slot(point.run_id);
    if (slot != nullptr) by_slot[slot->id].push_back(std::move(point));
  }
  for (const Slot& slot : slots) {
    std::vector<double> samples;
    for (const history::Point& point :
         analysis::standing_points(metric.series(), std::move(by_slot[slot.id]))) {
      std::ranges::copy(point.samples, std::back_inserter(samples));
    }
    json["values"].push_back(samples.empty() ? Json() : Json(analysis::median(samples)));
  }
  return json;
}

/// Successive results of a benchmark that went wrong in one way.
struct Problem {
  history::Outcome latest;
  const Slot* first = nullptr;
  const Slot* last = nullptr;
  size_t commits = 0;
  bool ongoing = true;  ///< The benchmark has no later result.
};

bool is_problem(const history::Outcome& outcome) {
  return outcome.nondeterministic ||
         (outcome.status != Status::kOk && outcome.status != Status::kUnsupported);
}

std::vector<Problem> find_problems(const history::Store& store, std::span<const Slot> slots) {
  std::vector<Problem> problems;
  std::map<std::pair<std::string, std::string>, size_t> open;
  for (const Slot& slot : slots) {
    for (const history::Outcome& outcome : newest_outcomes(store, slot)) {
      const std::pair names(outcome.benchmark, outcome.toolchain);
      if (const auto found = open.find(names); found != open.end()) {
        Problem& problem = problems[found->second];
        if (is_problem(outcome) && outcome.status == problem.latest.status) {
          problem = {outcome, problem.first, &slot, problem.commits + 1};
          continue;
        }
        problem.ongoing = false;
        open.erase(found);
      }
      if (!is_problem(outcome)) continue;
      open[names] = problems.size();
      problems.push_back({outcome, &slot, &slot, 1});
    }
  }
  return problems;
}

Json problem_json(const history::Store& store, const Problem& problem) {
  const history::Outcome& latest = problem.latest;
  Json json = outcome_json(latest.status, store.message(latest.result_id), latest.nondeterministic);
  json.update({{"benchmark", latest.benchmark},
               {"toolchain", latest.toolchain},
               {"first", slots_json(store, {problem.first, 1}).at(0)},
               {"last", slots_json(store, {problem.last, 1}).at(0)},
               {"commits", problem.commits},
               {"ongoing", problem.ongoing}});
  return json;
}

}  // namespace

Json overview_json(const Source& source) {
  const std::vector<Slot> own = recent_slots(source.machine, Runs::kOwn);
  const std::vector<Slot> any = recent_slots(source.machine, Runs::kAny);
  Json json = {{"latest", slots_json(source.store, std::span(any).last(1)).at(0)},
               {"problems", Json::array()},
               {"sparklines", Json::array()}};
  for (const Subject& subject : source.machine.subjects) {
    for (const Metric* metric : sparkline_metrics(subject)) {
      json["sparklines"].push_back(sparkline_json(source, *metric, metric->is_size ? any : own));
    }
  }
  for (const Problem& problem : find_problems(source.store, own)) {
    json["problems"].push_back(problem_json(source.store, problem));
  }
  return json;
}

}  // namespace dexlab::server
