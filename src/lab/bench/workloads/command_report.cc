#include "lab/bench/workloads/command_report.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "lab/bench/workloads/timing_report.h"
#include "lab/common/spelling.h"
#include "lab/history/units.h"
#include "support/text.h"

namespace dexlab::bench {

using history::Phase;
using history::PhaseKind;

namespace {

using Json = nlohmann::ordered_json;

void allow_only(const Json& object, const Words& known) {
  if (!object.is_object()) fail("expected an object, not {}", object.type_name());
  for (const auto& [key, value] : object.items()) {
    if (std::ranges::count(known, key) == 0) fail("unknown key '{}'; {}", key, suggest(key, known));
  }
}

/// The members of `object[key]`, which may be absent.
const Json& members(const Json& object, const std::string& key) {
  static const Json none = Json::object();
  const Json& found = object.contains(key) ? object[key] : none;
  if (!found.is_object()) fail("'{}' must be an object", key);
  return found;
}

Reading read_metric(const std::string& name, const Json& json) {
  const Json detail = json.is_object() ? json : Json{{"value", json}};
  allow_only(detail, {"value", "unit", "better"});
  if (!detail.contains("value") || !detail["value"].is_number()) fail("'{}' needs a number", name);
  const history::Unit unit = history::unit_for(name, detail.value("unit", ""));
  const history::Better better =
      detail.contains("better") ? history::from_name<history::Better>(detail.value("better", ""))
                                : unit.better;
  return {name, unit.name, unit.convert(detail["value"].get<double>()), better};
}

/// The form that dexlab::timing::to_json writes.
Phase read_phase(const Json& json, size_t depth) {
  if (depth > kDeepestPhase) fail("the timing tree is over {} phases deep", kDeepestPhase);
  Phase phase = {.title = json.at("title"), .samples = {json.at("nanoseconds").get<double>()}};
  if (json.value("merged", false)) {
    phase.kind = PhaseKind::kMerge;
    phase.tasks = json.value("count", 0);
    phase.threads = json.value("threads", 0);
  }
  if (!json.contains("children")) return phase;
  for (const Json& child : json["children"]) {
    phase.children.push_back(read_phase(child, depth + 1));
    if (!child.contains("slowest")) continue;
    phase.children.push_back(read_phase(child["slowest"], depth + 1));
    phase.children.back().kind = PhaseKind::kSlowest;
  }
  return phase;
}

void read_part(const Json& json, const Place& place, Observation& observation) {
  for (const auto& [name, value] : members(json, "metrics").items()) {
    if (!value.is_null()) observation.set(read_metric(name, value));
  }
  if (json.contains("timing")) observation.timing = read_phase(json["timing"], 0);
  if (json.contains("outputs")) {
    observation.outputs.clear();
    for (const Json& path : json["outputs"]) {
      observation.outputs.push_back(place.folder() / path.get<std::string>());
    }
  }
}

void read_report(const Json& json, const Place& place, std::vector<Observation>& observations) {
  if (json.contains("title") && json.contains("nanoseconds")) {
    observations[0].timing = read_phase(json, 0);
    return;
  }
  allow_only(json, {"metrics", "timing", "outputs", "benchmarks"});
  read_part(json, place, observations[0]);
  for (const auto& [name, part] : members(json, "benchmarks").items()) {
    if (name.empty()) fail("a sub-benchmark needs a name");
    allow_only(part, {"metrics", "timing", "outputs"});
    observations.push_back({.sub_benchmark = name, .has_any_output = true});
    read_part(part, place, observations.back());
  }
}

}  // namespace

void apply_command_report(std::string_view text, const Place& place,
                          std::vector<Observation>& observations) {
  if (trim(text).starts_with("Recorded timings:")) {
    observations[0].timing = parse_timing_report(text);
    return;
  }
  try {
    read_report(Json::parse(text), place, observations);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    fail("the command's report: {}", message.substr(message.find("] ") + 2));
  } catch (const Error& error) {
    fail("the command's report: {}", error.what());
  }
}

}  // namespace dexlab::bench
