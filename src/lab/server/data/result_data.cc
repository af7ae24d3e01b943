#include "lab/server/data/result_data.h"

#include <algorithm>
#include <cmath>

#include "lab/analysis/phases.h"
#include "lab/history/store/breakdowns.h"
#include "lab/server/data/verdicts.h"

namespace dexlab::server {
namespace {

using history::PhaseKind;
using history::Point;
using history::Result;
using history::Series;

Json phase_json(const analysis::PhaseComparison& with_itself) {
  Json children = Json::array();
  for (const analysis::PhaseComparison& child : with_itself.children) {
    if (child.kind != PhaseKind::kSlowest) children.push_back(phase_json(child));
  }
  return {{"title", with_itself.title},
          {"parallel", with_itself.kind == PhaseKind::kMerge},
          {"total", std::llround(with_itself.total.after)},
          {"own", std::llround(with_itself.own.after)},
          {"wall", std::llround(with_itself.wall_after)},
          {"children", std::move(children)}};
}

/// Each is its series' id, its trimmed mean and the number of its samples.
Json values_of(const Result& result, const Subject* subject) {
  Json values = Json::array();
  if (subject == nullptr) return values;
  for (const Metric& metric : subject->metrics) {
    const history::Measurement* measurement = measurement_of(result, metric.series());
    if (measurement == nullptr) continue;
    values.push_back(
        Json::array({metric.series().id, analysis::trimmed_mean(measurement->samples).value,
                     measurement->samples.size()}));
  }
  return values;
}

Json result_json(const Source& source, const Entry& entry, const Result& result, int64_t sized_id) {
  Json json = outcome_json(result.status, "", result.is_nondeterministic());
  json["id"] = result.id;
  json["message"] = result.message;
  json["values"] = values_of(result, entry.subject);
  if (result.status != history::Status::kOk) return json;
  if (!entry.lender.empty()) {
    json["lender"] = source.catalog.id_of_machine(entry.lender);
  } else if (const std::optional<history::Phase> timing = source.store.timing(result.id)) {
    json["timing"] = phase_json(analysis::compare_phases(*timing, *timing));
  }
  if (const auto breakdown = breakdown_id(source.store, sized_id)) json["breakdown"] = *breakdown;
  if (const auto parts = parts_id(source.store, sized_id)) json["parts"] = *parts;
  return json;
}

Json conflicts_json(const Source& source, const Entry& entry) {
  Json conflicts = Json::array();
  if (entry.subject == nullptr) return conflicts;
  for (const Metric& metric : entry.subject->metrics) {
    const auto points = entry.points.find(metric.series().id);
    if (points == entry.points.end() || points->second.size() < 2 || !is_searched(metric)) {
      continue;
    }
    for (const auto& conflict :
         analysis::conflicts_among(source.store, metric.series(), points->second)) {
      conflicts.push_back({{"series", metric.series().id},
                           {"commit", conflict.commit},
                           {"sides", sides_json(source.catalog, conflict)}});
    }
  }
  return conflicts;
}

Json entry_json(const Source& source, const Entry& entry) {
  const bool stands = entry.shown.id == entry.standing.id;
  Json json = result_json(source, entry, entry.shown,
                          stands && !entry.lender.empty() ? entry.sized_id : entry.shown.id);
  if (entry.standing.id != 0 && (!stands || entry.sized_id != entry.shown.id ||
                                 values_of(entry.standing, entry.subject) != json["values"])) {
    json["standing"] = result_json(source, entry, entry.standing, entry.sized_id);
  }
  if (Json conflicts = conflicts_json(source, entry); !conflicts.empty()) {
    json["conflicts"] = std::move(conflicts);
  }
  return json;
}

/// As in `dexlab explain`, metrics can have different baselines, and a benchmark's is the nearest.
struct NearestBaselines {
  const Point* of_all = nullptr;
  const Point* of_times = nullptr;  ///< Of the metrics that depend on the machine.
};

NearestBaselines nearest_baselines(const Machine& machine, const Entry& entry,
                                   Baselines& baselines) {
  NearestBaselines nearest;
  const auto consider = [](const Point*& best, const Point& point) {
    if (best == nullptr || point.position > best->position) best = &point;
  };
  // A failure has no values, but it is still shown beside the last result that had some.
  const bool has_values = entry.shown.status == history::Status::kOk;
  for (const Metric& metric : entry.subject->metrics) {
    if (!has_steps(metric)) continue;
    if (has_values && measurement_of(entry.shown, metric.series()) == nullptr) continue;
    const std::vector<Point>& points = baselines.of(metric.series());
    const auto last = std::find_if(points.rbegin(), points.rend(), [&](const Point& point) {
      return machine.find_slot(point.run_id) != nullptr;
    });
    if (last == points.rend()) continue;
    consider(nearest.of_all, *last);
    if (!metric.is_size) consider(nearest.of_times, *last);
  }
  return nearest;
}

}  // namespace

Json ResultFiles::read(const history::Slot& slot) {
  SlotResults results = read_slot_results(source_, slot);
  auto baselines = std::make_unique<Baselines>(source_.store, results.run);
  const bool is_on_line = slot.kind == history::SlotKind::kMain;
  if (is_on_line && previous_.baselines)
    baselines->inherit(*previous_.baselines, previous_.results);

  std::map<const history::Slot*, SlotResults> bases;
  const auto results_at = [&](const history::Slot* base) -> const SlotResults& {
    if (base == previous_.results.slot) return previous_.results;
    if (!bases.contains(base)) bases[base] = read_slot_results(source_, *base);
    return bases[base];
  };
  Json all = Json::array();
  std::vector<Pairing> pairings;
  std::vector<size_t> paired;
  for (const auto& [names, entry] : results.entries) {
    Json& json = all.emplace_back(entry_json(source_, entry));
    json["benchmark"] = names.first;
    json["toolchain"] = names.second;
    if (entry.subject == nullptr) continue;
    const auto [nearest, timed] = nearest_baselines(source_.machine, entry, *baselines);
    if (nearest == nullptr) continue;
    json["baseline"] = nearest->commit;
    if (timed != nullptr && timed->commit != nearest->commit)
      json["timed_baseline"] = timed->commit;
    const SlotResults& base = results_at(source_.machine.find_slot(nearest->run_id));
    const auto before = base.entries.find(names);
    if (entry.shown.status != history::Status::kOk || before == base.entries.end()) continue;
    pairings.push_back({base, before->second, results, entry});
    paired.push_back(all.size() - 1);
  }
  std::vector<Json> verdicts = judge(source_, pairings, [&](const Series& series, Point base) {
    const std::vector<Point>& known = baselines->of(series);
    std::vector<Point> points(known.begin(),
                              std::ranges::find(known, base.result_id, &Point::result_id));
    points.push_back(std::move(base));
    return points;
  });
  for (size_t i = 0; i < paired.size(); ++i) all[paired[i]]["verdict"] = std::move(verdicts[i]);
  if (is_on_line) previous_ = {std::move(results), std::move(baselines)};
  return all;
}

}  // namespace dexlab::server
