// The files of benchmark-action/github-action-benchmark.
#include <nlohmann/json.hpp>

#include "history/formats/json_readers.h"

namespace dexlab::history {

namespace {

/// For Go the action leaves a line's other figures in the unit: "ns/op\t 24 B/op".
Unit unit_of(const Json& row) {
  const std::string text = text_at(row, "unit");
  return parse_unit(text.substr(0, text.find('\t')));
}

void add_values(const Json& values, const std::string& tool, ImportedRun& run) {
  for (const Json& row : values) {
    Unit unit = unit_of(row);
    if (tool == "customBiggerIsBetter") unit.better = Better::kHigher;
    if (tool == "customSmallerIsBetter") unit.better = Better::kLower;
    if (tool.starts_with("custom"))
      run.stated_directions.emplace(text_at(row, "name"), metric_for(unit));
    run.add(text_at(row, "name"), metric_for(unit), unit, number_of(row.at("value")));
  }
}

Commit commit_of(const Json& json) {
  const std::string message = text_at(json, "message");
  return {.hash = text_at(json, "id"),
          .author = json.contains("author") ? text_at(json["author"], "name") : "",
          .title = message.substr(0, message.find_first_of("\r\n")),
          .time = date_at(json, "timestamp"),
          .url = text_at(json, "url")};
}

}  // namespace

void read_action_values(const Json& json, Imported& into) {
  add_values(json, "", into.runs.emplace_back());
  // The action is told the direction in the workflow, not in this file.
  for (const Json& row : json) {
    const Unit unit = unit_of(row);
    if (metric_for(unit) == "value" && unit.better == Better::kLower) {
      into.unit_without_direction = unit.name;
    }
  }
}

void read_action_history(const Json& json, Imported& into) {
  for (const auto& [suite, entries] : json.at("entries").items()) {
    into.start_new_list();
    for (const Json& entry : entries) {
      const Commit commit = commit_of(entry.at("commit"));
      into.append_commit(commit);
      ImportedRun& run = into.runs.emplace_back();
      run.run.commit = commit.hash;
      // Two suites may use one name for different benchmarks.
      run.run.toolchain = suite;
      run.run.time = date_at(entry, "date");
      add_values(entry.at("benches"), text_at(entry, "tool"), run);
    }
  }
}

}  // namespace dexlab::history
