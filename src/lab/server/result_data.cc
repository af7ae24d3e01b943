// What was measured at one commit, and what `analysis` makes of it beside another.
//
// A static site cannot hold a file for each pair of commits. So each result carries the verdict
// against its own baseline, and only the server judges other pairs.
#include <algorithm>
#include <cmath>
#include <map>

#include "lab/analysis/comparison_causes.h"
#include "lab/analysis/explanation.h"
#include "lab/history/metrics.h"
#include "lab/history/store/breakdowns.h"
#include "lab/server/data.h"

namespace dexlab::server {
namespace {

using history::PhaseKind;
using history::Point;
using history::Result;
using history::Series;

const history::Measurement* measurement_of(const Result& result, const Series& series) {
  const history::Measurement* found = result.find(series.metric);
  return found != nullptr && found->unit == series.unit && !found->samples.empty() ? found
                                                                                   : nullptr;
}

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

Json metrics_json(const Result& result, const Subject& subject) {
  Json metrics = Json::array();
  for (const Series& series : subject.series) {
    const history::Measurement* measurement = measurement_of(result, series);
    if (measurement == nullptr) continue;
    metrics.push_back({{"metric", series.metric},
                       {"unit", series.unit},
                       {"higher_is_better", series.better == history::Better::kHigher},
                       {"value", analysis::trimmed_mean(measurement->samples).value},
                       {"count", measurement->samples.size()}});
  }
  return metrics;
}

Json judgement_json(const analysis::Ratio& ratio, bool significant) {
  Json json = {{"significant", significant}};
  if (ratio.interval && std::isfinite(ratio.interval->low) && std::isfinite(ratio.interval->high)) {
    json["interval"] = {100 * (ratio.interval->low - 1), 100 * (ratio.interval->high - 1)};
  }
  return json;
}

/// Only those that moved by more than noise, in the order of `dexlab explain`.
Json moved_phases_json(const history::Store& store, const Result& before, const Result& after,
                       const analysis::Comparison* wall_time) {
  Json all = Json::array();
  const std::optional<history::Phase> new_tree = store.timing(after.id);
  const std::optional<history::Phase> old_tree = new_tree ? store.timing(before.id) : std::nullopt;
  if (!new_tree || !old_tree) return all;
  const analysis::PhaseComparison timing = analysis::compare_phases(
      *old_tree, *new_tree, wall_time != nullptr ? wall_time->noise : std::nullopt);
  for (const analysis::MovedPhase& phase : moved_phases(timing, wall_time)) {
    if (!phase.significant) continue;
    all.push_back(judgement_json(phase.own, true));
    all.back()["path"] = phase.is_root ? Json::array() : Json(phase.path);
  }
  return all;
}

/// One of the two results that are compared.
struct Side {
  const Result& result;
  Point place;  ///< Its commit, position and standing.

  Point point(const history::Measurement& values) const {
    return {place.commit, place.position,        place.run_id,
            result.id,    place.can_be_baseline, values.samples};
  }
};

Point place_of(const history::Store& store, const history::Slot& slot) {
  const history::Run run = store.run(slot.id);
  return {run.commit, slot.position, run.id, 0, run.can_be_baseline()};
}

/// The points up to and including the base's, which show how much a series varies from run to run.
using Earlier = std::function<std::vector<Point>(const Series&, const Point& base)>;

Json verdict_json(const history::Store& store, const Machine& machine, const Subject& subject,
                  const Side& before, const Side& after, const Earlier& earlier) {
  std::vector<analysis::Comparison> comparisons;
  for (const Series& series : subject.series) {
    const history::Measurement* old_values = measurement_of(before.result, series);
    const history::Measurement* new_values = measurement_of(after.result, series);
    if (old_values == nullptr || new_values == nullptr ||
        series.metric.starts_with(history::metric::kSectionPrefix)) {
      continue;
    }
    const Point base = before.point(*old_values);
    const bool needs_history = analysis::kind_of(series) != analysis::SeriesKind::kExact;
    comparisons.push_back(
        analysis::compare_points(series, needs_history ? earlier(series, base) : std::vector{base},
                                 after.point(*new_values)));
  }
  attribute_causes(store, comparisons, machine.known_changes.get());

  Json metrics = Json::array();
  const analysis::Comparison* wall_time = nullptr;
  for (const analysis::Comparison& one : comparisons) {
    if (one.series.metric == history::metric::kWallTime) wall_time = &one;
    Json& json = metrics.emplace_back(judgement_json(one.ratio, one.shows_change()));
    json.update({{"metric", one.series.metric}, {"unit", one.series.unit}});
    if (!one.attribution.blames_commit()) json["cause"] = name_of(one.attribution.cause);
  }
  return {{"base", before.result.id},
          {"metrics", std::move(metrics)},
          {"phases", moved_phases_json(store, before.result, after.result, wall_time)}};
}

analysis::RevisionReader reader_of(const history::Store& store, const history::Slot& slot) {
  const history::Run run = store.run(slot.id);
  return {store, {store.find_commit(run.commit).value(), run.dirty}};
}

/// Judges the results of one slot against their baselines.
class BaselineJudge {
 public:
  BaselineJudge(const history::Store& store, const Machine& machine, const history::Slot& slot)
      : store_(store),
        machine_(machine),
        reader_(reader_of(store, slot)),
        place_(place_of(store, slot)) {}

  void add_verdict(Json& json, const Subject& subject, const Result& result) {
    for (const Series& series : subject.series) {
      const std::optional<Point> found =
          measurement_of(result, series) != nullptr ? baseline_here(series) : std::nullopt;
      if (!found) continue;
      const Point& baseline = *found;
      json["baseline"] = baseline.commit;
      const auto earlier = [&](const Series& other, const Point& base) {
        std::vector<Point> points = baselines(other);
        const auto end = std::ranges::find(points, base.result_id, &Point::result_id);
        points.erase(end, points.end());
        points.push_back(base);
        return points;
      };
      for (const Result& before : results_of(baseline.run_id)) {
        if (before.id != baseline.result_id) continue;
        json["verdict"] =
            verdict_json(store_, machine_, subject, {before, baseline}, {result, place_}, earlier);
      }
      return;
    }
  }

 private:
  /// The baselines of a size are from any machine, but the page shows only one.
  std::optional<Point> baseline_here(const Series& series) {
    const std::vector<Point>& all = baselines(series);
    for (auto point = all.rbegin(); point != all.rend(); ++point) {
      if (store_.run(point->run_id).machine == series.machine) return *point;
      std::vector<Point> own = store_.points(series.id, {.first_position = point->position,
                                                         .last_position = point->position,
                                                         .baselines_only = true});
      if (!own.empty()) return std::move(own.back());
    }
    return std::nullopt;
  }

  const std::vector<Point>& baselines(const Series& series) {
    const auto [entry, is_new] = baselines_.try_emplace(series.id);
    if (is_new) entry->second = reader_.baselines(series);
    return entry->second;
  }

  const std::vector<Result>& results_of(int64_t run) {
    const auto [entry, is_new] = results_.try_emplace(run);
    if (is_new) entry->second = store_.results(run);
    return entry->second;
  }

  const history::Store& store_;
  const Machine& machine_;
  analysis::RevisionReader reader_;
  Point place_;
  std::map<int64_t, std::vector<Point>> baselines_;
  std::map<int64_t, std::vector<Result>> results_;
};

}  // namespace

Json results_json(const history::Store& store, const Machine& machine, const history::Slot& slot) {
  BaselineJudge judge(store, machine, slot);
  Json all = Json::array();
  for (const auto& [toolchain, result] : newest_results(store, slot)) {
    Json& json = all.emplace_back(outcome_json(result.status, "", result.is_nondeterministic()));
    json["id"] = result.id;
    json["message"] = result.message;
    json["benchmark"] = result.benchmark;
    json["toolchain"] = toolchain;
    const Subject* subject = machine.find_subject(result.benchmark, toolchain);
    json["metrics"] = subject != nullptr ? metrics_json(result, *subject) : Json::array();
    if (subject != nullptr) judge.add_verdict(json, *subject, result);
    if (const std::optional<history::Phase> timing = store.timing(result.id)) {
      json["timing"] = phase_json(analysis::compare_phases(*timing, *timing));
    }
    if (const auto breakdown = breakdown_id(store, result.id)) json["breakdown"] = *breakdown;
  }
  return all;
}

Json verdicts_json(const history::Store& store, const Machine& machine, const history::Slot& base,
                   const history::Slot& slot) {
  analysis::RevisionReader old_side = reader_of(store, base);
  const auto earlier = [&](const Series& series, const Point& point) {
    std::vector<Point> points = old_side.baselines(series);
    points.push_back(point);
    return points;
  };
  const std::vector<history::ToolchainResult> old_results = newest_results(store, base);
  Json by_result = Json::object();
  for (const auto& [toolchain, result] : newest_results(store, slot)) {
    const Subject* subject = machine.find_subject(result.benchmark, toolchain);
    for (const history::ToolchainResult& old : old_results) {
      if (subject == nullptr || old.toolchain != toolchain ||
          old.result.benchmark != result.benchmark)
        continue;
      by_result[std::to_string(result.id)] =
          verdict_json(store, machine, *subject, {old.result, place_of(store, base)},
                       {result, place_of(store, slot)}, earlier);
    }
  }
  return by_result;
}

Json classes_json(const history::Store& store, int64_t breakdown) {
  Json classes = Json::array();
  for (const history::ClassSize& size : history::read_breakdown(store, breakdown)) {
    classes.push_back({size.name, size.exclusive, size.shared});
  }
  return classes;
}

}  // namespace dexlab::server
