#include "lab/analysis/json.h"

#include <nlohmann/json.hpp>

#include "lab/common/json_text.h"

namespace dexlab::analysis {
namespace {

template <typename Item>
Json array_of(const std::vector<Item>& items) {
  Json array = Json::array();
  for (const Item& item : items) array.push_back(json_of(item));
  return array;
}

void add_attribution(const Attribution& attribution, Json& json) {
  json["cause"] = name_of(attribution.cause);
  json["evidence"] = name_of(attribution.evidence);
  json["evidence_ratio"] = attribution.ratio ? json_of(*attribution.ratio) : Json();
}

}  // namespace

Json json_of(const Ratio& ratio) {
  const auto& interval = ratio.interval;
  return {{"before", ratio.before},
          {"after", ratio.after},
          {"ratio", ratio.value},
          {"percent", ratio.percent()},
          {"interval", interval ? Json::array({interval->low, interval->high}) : Json()},
          {"p_value", ratio.p_value}};
}

Json json_of(const history::Commit& commit) {
  return {{"hash", commit.hash},
          {"title", commit.title},
          {"author", commit.author},
          {"time", commit.time},
          {"url", commit.url}};
}

Json json_of(const history::Series& series) {
  return {{"series", series.benchmark + "/" + series.metric},
          {"benchmark", series.benchmark},
          {"metric", series.metric},
          {"unit", series.unit},
          {"better", name_of(series.better)},
          {"toolchain", series.toolchain},
          {"machine", series.machine}};
}

Json json_of(const Change& change) {
  Json json = json_of(change.series);
  json["index"] = change.index;
  json["commit"] = change.commit.hash;
  json["title"] = change.commit.title;
  json["author"] = change.commit.author;
  json["time"] = change.commit.time;
  json["previous"] = change.previous.hash;
  json["suspects"] = change.suspects;
  json["unmeasured"] = change.unmeasured;
  json.update(json_of(change.ratio));
  json["direction"] = name_of(change.direction);
  json["exact"] = change.exact;
  json["confirmed"] = change.confirmed;
  json["accepted"] = change.accepted ? Json(*change.accepted) : Json();
  add_attribution(change.attribution, json);
  return json;
}

Json json_of(const Comparison& comparison) {
  Json json = json_of(comparison.series);
  json["baseline"] = comparison.before ? Json(comparison.before->commit) : Json();
  json.update(json_of(comparison.ratio));
  if (!comparison.before) {
    for (const char* unknown : {"before", "ratio", "percent", "p_value"}) json[unknown] = nullptr;
  }
  if (comparison.missing) {
    for (const char* unknown : {"after", "ratio", "percent", "p_value"}) json[unknown] = nullptr;
  }
  json["direction"] = comparison.shows_change()
                          ? Json(name_of(direction_of(comparison.ratio, comparison.series.better)))
                          : Json();
  json["exact"] = comparison.exact;
  json["runs_before"] = comparison.before ? comparison.runs_before : 0;
  json["rounds"] = comparison.rounds;
  if (comparison.attribution.evidence != Evidence::kNone)
    add_attribution(comparison.attribution, json);
  return json;
}

Json json_of(const PhaseComparison& phase) {
  return {{"title", phase.title},          {"kind", name_of(phase.kind)},
          {"total", json_of(phase.total)}, {"own", json_of(phase.own)},
          {"effect", phase.effect},        {"children", array_of(phase.children)}};
}

Json json_of(const MovedPhase& phase) {
  Json json{{"name", phase.path.back()}, {"path", phase.path}};
  json["has_children"] = phase.has_children;
  json.update(json_of(phase.own));
  json["effect"] = phase.effect;
  json["significant"] = phase.significant;
  return json;
}

Json json_of(const SizeChange& change) {
  Json json = {{"name", change.name},
               {"before", change.before},
               {"after", change.after},
               {"growth", change.growth()}};
  if (!change.old_version.empty()) json["old_version"] = change.old_version;
  if (!change.new_version.empty()) json["new_version"] = change.new_version;
  return json;
}

Json json_of(std::span<const RuleChange> rules) {
  Json json = Json::array();
  for (const RuleChange& change : rules) {
    json.push_back({{"rule", change.rule},
                    {"place", change.place},
                    {"status", change.status()},
                    {"before", change.before},
                    {"after", change.after},
                    {"growth", change.growth()}});
  }
  return json;
}

Json json_of(const Explanation& explanation) {
  const PartChanges& parts = explanation.parts;
  return {{"benchmark", explanation.benchmark},
          {"toolchain", explanation.toolchain},
          {"machine", explanation.machine},
          {"baseline", explanation.baseline},
          {"metrics", array_of(explanation.metrics)},
          {"phases", array_of(explanation.phases)},
          {"sections", array_of(explanation.sections)},
          {"packages", array_of(explanation.packages)},
          {"classes", array_of(explanation.classes)},
          {"entries", array_of(parts.entries)},
          {"dependencies", array_of(parts.dependencies)},
          {"owners", array_of(parts.owners)},
          {"resources", array_of(parts.resources)},
          {"configurations", array_of(parts.configurations)},
          {"elf_sections", array_of(parts.elf_sections)},
          {"rules", json_of(parts.rules)},
          {"manifest", {{"added", parts.manifest_added}, {"removed", parts.manifest_removed}}},
          {"timing", explanation.timing ? json_of(*explanation.timing) : Json()}};
}

Json json_of(const Finding& finding) {
  Json json = json_of(finding.comparison);
  json["verdict"] = name_of(finding.verdict);
  json["note"] = finding.note;
  return json;
}

Json json_of(const Failure& failure) {
  return {{"benchmark", failure.benchmark},
          {"toolchain", failure.toolchain},
          {"machine", failure.machine},
          {"status", name_of(failure.status)},
          {"message", failure.message}};
}

Json json_of(const Conflict& conflict) {
  Json json = json_of(conflict.series);
  json["commit"] = conflict.commit;
  for (const auto& [value, machine, run] : conflict.sides) {
    json["values"].push_back({{"value", value}, {"machine", machine}, {"run", run}});
  }
  return json;
}

Json json_of(const GateReport& report) {
  return {{"passed", report.passed()},
          {"commit", report.revision.commit.hash},
          {"dirty", report.revision.dirty},
          {"findings", array_of(report.findings)},
          {"failures", array_of(report.failures)},
          {"conflicts", array_of(report.conflicts)},
          {"objections", report.objections}};
}

Json json_of(std::span<const ToolchainChange> changes) {
  Json array = Json::array();
  for (const auto& [toolchain, before, after] : changes) {
    array.push_back({{"toolchain", toolchain}, {"before", before}, {"after", after}});
  }
  return array;
}

std::string text_of(const Json& json) { return json_text(json, 2) + '\n'; }

}  // namespace dexlab::analysis
