#include "lab/server/data/verdicts.h"

#include <cmath>

#include "lab/analysis/comparison_causes.h"
#include "lab/analysis/explanation.h"
#include "lab/history/metrics.h"
#include "lab/server/data/baselines.h"

namespace dexlab::server {
namespace {

using analysis::Comparison;
using history::Point;
using history::Series;

Point point_of(const SlotResults& side, int64_t result_id, const history::Measurement& values) {
  return {side.run.commit, side.slot->position,        side.run.id,
          result_id,       side.run.can_be_baseline(), values.samples};
}

void add_comparisons(const Pairing& pairing, const Earlier& earlier,
                     std::vector<Comparison>& comparisons) {
  const auto& [base, before, commit, after] = pairing;
  for (const Metric& metric : after.subject->metrics) {
    const Series& series = metric.series();
    if (series.metric.starts_with(history::metric::kSectionPrefix)) continue;
    const history::Measurement* old_values = measurement_of(before.standing, series);
    const history::Measurement* new_values = measurement_of(after.shown, series);
    if (old_values == nullptr || new_values == nullptr) continue;
    const Point old_point = point_of(base, before.standing.id, *old_values);
    const bool needs_history = analysis::kind_of(series) != analysis::SeriesKind::kExact;
    comparisons.push_back(analysis::compare_points(
        series, needs_history ? earlier(series, old_point) : std::vector{old_point},
        point_of(commit, after.shown.id, *new_values)));
  }
}

/// Only those that moved by more than noise, in the order of `dexlab explain`.
Json moved_phases_json(const history::Store& store, const Pairing& pairing,
                       const Comparison* wall_time) {
  Json all = Json::array();
  if (!pairing.before.lender.empty() || !pairing.after.lender.empty()) return all;
  const std::optional<history::Phase> new_tree = store.timing(pairing.after.shown.id);
  const std::optional<history::Phase> old_tree =
      new_tree ? store.timing(pairing.before.standing.id) : std::nullopt;
  if (!new_tree || !old_tree) return all;
  const analysis::PhaseComparison timing = analysis::compare_phases(
      *old_tree, *new_tree, wall_time != nullptr ? wall_time->noise : std::nullopt);
  for (const analysis::MovedPhase& phase : moved_phases(timing, wall_time)) {
    if (!phase.significant) continue;
    Json& json = all.emplace_back(Json{{"significant", true}});
    json["path"] = phase.is_root ? Json::array() : Json(phase.path);
    add_interval(json, phase.own);
  }
  return all;
}

Json judgement_json(const Comparison& one) {
  Json json = {{"metric", one.series.metric}, {"unit", one.series.unit}};
  json["significant"] = one.shows_change();
  if (!one.ratio.significant() && one.is_vague()) json["unclear"] = true;
  if (one.rounds > 0 && std::isfinite(one.ratio.value)) json["in_turns"] = one.ratio.percent();
  add_interval(json, one.ratio);
  add_attribution(json, one.attribution);
  return json;
}

}  // namespace

std::vector<Json> judge(const Source& source, std::span<const Pairing> pairings,
                        const Earlier& earlier) {
  std::vector<Comparison> comparisons;
  std::vector<size_t> ends;
  for (const Pairing& pairing : pairings) {
    add_comparisons(pairing, earlier, comparisons);
    ends.push_back(comparisons.size());
  }
  attribute_causes(source.store, comparisons, source.machine.known_changes.get());

  std::vector<Json> verdicts;
  for (size_t i = 0, next = 0; i < pairings.size(); ++i) {
    Json metrics = Json::array();
    const Comparison* wall_time = nullptr;
    for (; next < ends[i]; ++next) {
      const Comparison& one = comparisons[next];
      if (one.series.metric == history::metric::kWallTime) wall_time = &one;
      metrics.push_back(judgement_json(one));
    }
    Json& verdict = verdicts.emplace_back();
    verdict["base"] = pairings[i].before.standing.id;
    verdict["metrics"] = std::move(metrics);
    verdict["phases"] = moved_phases_json(source.store, pairings[i], wall_time);
  }
  return verdicts;
}

Json verdicts_json(const Source& source, const history::Slot& base, const history::Slot& slot) {
  const SlotResults before = read_slot_results(source, base);
  const SlotResults after = read_slot_results(source, slot);
  std::vector<Pairing> pairings;
  for (const auto& [names, entry] : after.entries) {
    const auto old = before.entries.find(names);
    if (entry.subject == nullptr || old == before.entries.end()) continue;
    pairings.push_back({before, old->second, after, entry});
  }
  Baselines baselines(source.store, before.run);
  std::vector<Json> verdicts = judge(source, pairings, [&](const Series& series, Point point) {
    std::vector<Point> points = baselines.of(series);
    points.push_back(std::move(point));
    return points;
  });
  Json by_result = Json::object();
  for (size_t i = 0; i < pairings.size(); ++i) {
    by_result[std::to_string(pairings[i].after.shown.id)] = std::move(verdicts[i]);
  }
  return by_result;
}

}  // namespace dexlab::server
