// What the page needs of one commit to compare it with any other.
//
// A static site cannot hold a file for each pair of commits. So each value goes out with its own
// margin, found by comparing it with itself, and the page adds the squares of two margins.
#include "analysis/comparison.h"
#include "analysis/phases.h"
#include "history/breakdowns.h"
#include "history/metrics.h"
#include "server/data.h"

namespace dexlab::server {
namespace {

Json estimate_json(const analysis::Ratio& with_itself) {
  Json json = {{"value", with_itself.after}};
  if (const std::optional<double> margin = margin_of(with_itself)) json["margin"] = *margin;
  return json;
}

Json phase_json(const analysis::PhaseComparison& with_itself) {
  Json children = Json::array();
  for (const analysis::PhaseComparison& child : with_itself.children) {
    if (child.kind != history::PhaseKind::kSlowest) children.push_back(phase_json(child));
  }
  return {{"title", with_itself.title},
          {"parallel", with_itself.kind == history::PhaseKind::kMerge},
          {"total", estimate_json(with_itself.total)},
          {"own", estimate_json(with_itself.own)},
          {"children", std::move(children)}};
}

/// `earlier` show how much the series varies from run to run.
analysis::Comparison compare_with_itself(const history::Series& series,
                                         const std::vector<double>& samples,
                                         std::vector<history::Point> earlier) {
  const history::Point point{.samples = samples};
  earlier.push_back(point);
  return analysis::compare_points(series, earlier, point);
}

Json metric_json(const analysis::Comparison& with_itself) {
  const history::Series& series = with_itself.series;
  return {{"metric", series.metric},
          {"unit", series.unit},
          {"higher_is_better", series.better == history::Better::kHigher},
          {"estimate", estimate_json(with_itself.ratio)},
          {"count", with_itself.after.samples.size()}};
}

/// Returns the noise of the wall time, which the phases share.
std::optional<analysis::RunNoise> add_metrics(Json& json, const history::Result& result,
                                              const Subject& subject,
                                              analysis::RevisionReader& reader) {
  std::optional<analysis::RunNoise> noise;
  for (const history::Series& series : subject.series) {
    const history::Measurement* measurement = result.find(series.metric);
    if (measurement == nullptr || measurement->unit != series.unit) continue;
    std::vector<history::Point> earlier;
    if (!json.contains("baseline") || analysis::kind_of(series) != analysis::SeriesKind::kExact) {
      earlier = reader.baselines(series);
    }
    if (!earlier.empty()) json.emplace("baseline", earlier.back().commit);
    const analysis::Comparison with_itself =
        compare_with_itself(series, measurement->samples, std::move(earlier));
    json["metrics"].push_back(metric_json(with_itself));
    if (series.metric == history::metric::kWallTime) noise = with_itself.noise;
  }
  return noise;
}

}  // namespace

Json results_json(const history::Store& store, const Machine& machine, const history::Slot& slot) {
  const history::Run run = store.run(slot.id);
  analysis::RevisionReader reader(store, {store.find_commit(run.commit).value(), run.dirty});
  Json all = Json::array();
  for (const auto& [toolchain, result] : newest_results(store, slot)) {
    Json& json = all.emplace_back(outcome_json(result.status, "", result.is_nondeterministic()));
    json["message"] = result.message;
    json["benchmark"] = result.benchmark;
    json["toolchain"] = toolchain;
    json["metrics"] = Json::array();
    const Subject* subject = machine.find_subject(result.benchmark, toolchain);
    const std::optional<analysis::RunNoise> noise =
        subject != nullptr ? add_metrics(json, result, *subject, reader) : std::nullopt;
    if (const std::optional<history::Phase> timing = store.timing(result.id)) {
      json["timing"] = phase_json(analysis::compare_phases(*timing, *timing, noise));
    }
    if (const auto breakdown = breakdown_id(store, result.id)) json["breakdown"] = *breakdown;
  }
  return all;
}

Json classes_json(const history::Store& store, int64_t breakdown) {
  Json classes = Json::array();
  for (const history::ClassSize& size : history::read_breakdown(store, breakdown)) {
    classes.push_back({size.name, size.exclusive, size.shared});
  }
  return classes;
}

}  // namespace dexlab::server
