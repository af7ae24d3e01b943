// Usage: add_runs HISTORY < RUNS
//
// Adds made-up runs to a history, for the browser tests and the dashboard's benchmark. Each line of
// the input is one run in JSON; web/tests/history.js writes them.
#include <iostream>
#include <nlohmann/json.hpp>

#include "lab/history/store/store.h"

namespace {

using namespace dexlab::history;
using Json = nlohmann::json;
using Numbers = std::vector<double>;
using Words = std::vector<std::string>;

Phase phase_of(const Json& json) {
  Phase phase{.title = json.at("title"),
              .kind = from_name<PhaseKind>(json.value("kind", "plain")),
              .samples = json.at("samples"),
              .threads = json.value("threads", 0)};
  for (const Json& child : json.value("children", Json::array())) {
    phase.children.push_back(phase_of(child));
  }
  return phase;
}

Result result_of(const Json& json) {
  Result result{.benchmark = json.at("benchmark"),
                .parent = json.value("parent", ""),
                .status = from_name<Status>(json.value("status", "ok")),
                .message = json.value("message", ""),
                .output_hashes = json.value("hashes", Words())};
  for (const Json& metric : json.value("metrics", Json::array())) {
    result.measurements.push_back({metric.at("metric"), metric.at("unit"),
                                   from_name<Better>(metric.value("better", "lower")),
                                   metric.at("samples"), metric.value("warmups", Numbers())});
  }
  result.conditions.tool_digest = result.conditions.input_digest = json.value("digest", "");
  if (json.contains("timing")) result.timing = phase_of(json["timing"]);
  for (const Json& row : json.value("classes", Json::array())) {
    result.classes.push_back({row.at(0), row.at(1), row.at(2)});
  }
  for (const Json& row : json.value("parts", Json::array())) {
    result.parts.push_back({row.at(0), row.at(1), row.at(2)});
  }
  return result;
}

void add_run(Store& store, const Json& json) {
  const Json& about = json.at("commit");
  const Commit commit{.hash = about.at("hash"),
                      .author = about.value("author", ""),
                      .title = about.value("title", ""),
                      .time = about.at("time"),
                      .parents = about.value("parents", Words()),
                      .url = about.value("url", ""),
                      .version = about.value("version", "")};
  store.add_commits({&commit, 1});
  if (json.at("results").empty()) return;  // The commit was not measured.
  const int64_t run = store.add_run({.commit = commit.hash,
                                     .toolchain = json.value("toolchain", "dexlab-d8"),
                                     .machine = json.value("machine", "builder"),
                                     .line = from_name<Line>(json.value("line", "main")),
                                     .branch = json.value("branch", ""),
                                     .dirty = json.value("dirty", false),
                                     .time = json.value("time", commit.time)});
  for (const Json& result : json.at("results")) store.add_result(run, result_of(result));
  if (json.contains("accepted")) store.accept({.commit = commit.hash, .note = json["accepted"]});
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  std::ios::sync_with_stdio(false);
  Store store = Store::open(argv[1]);
  store.transaction([&] {
    for (std::string line; std::getline(std::cin, line);) add_run(store, Json::parse(line));
  });
}
