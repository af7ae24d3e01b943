// The JSON of Google Benchmark, hyperfine, JMH and androidx benchmark: one run, and no commit.
#include <algorithm>
#include <array>
#include <map>
#include <nlohmann/json.hpp>

#include "history/formats/json_readers.h"
#include "history/metrics.h"
#include "support/error.h"

namespace dexlab::history {

namespace {

/// `object[key]`, or null, over which a loop does nothing.
const Json& part(const Json& object, const char* key) {
  static const Json nothing;
  return object.contains(key) ? object[key] : nothing;
}

/// Adds a number, or every number in lists of lists.
void add_all(ImportedRun& run, const std::string& benchmark, std::string_view name,
             const Unit& unit, const Json& values) {
  for (const Json& item : values) {
    for (const Json& value : item) run.add(benchmark, name, unit, number_of(value));
  }
}

namespace google {

/// Numbers that describe a run; any other is a counter.
constexpr std::array<std::string_view, 11> kNotCounters = {
    "iterations",       "real_time",        "cpu_time",     "threads",
    "repetitions",      "repetition_index", "family_index", "per_family_instance_index",
    "real_coefficient", "cpu_coefficient",  "rms"};

/// Of a benchmark's rows, those of the best rank are its samples.
int rank_of(const Json& row) {
  const std::string aggregate = text_at(row, "aggregate_name");
  if (aggregate.empty()) return text_at(row, "run_type") == "aggregate" ? 1 : 0;
  if (aggregate == "mean") return 2;
  return aggregate == "median" ? 3 : 4;
}

Unit counter_unit(const std::string& name) {
  if (name == "bytes_per_second") return parse_unit("B/s");
  if (name == "items_per_second") return parse_unit("items/s");
  return parse_unit(name == "max_bytes_used" ? "B" : "");
}

void add_row(const Json& row, const std::string& name, ImportedRun& run) {
  if (row.value("error_occurred", false) || row.value("skipped", false)) {
    Result& result = run.result(name);
    result.status = row.value("skipped", false) ? Status::kUnsupported : Status::kFailed;
    result.message = text_at(row, "error_message") + text_at(row, "skip_message");
    return;
  }
  // A statistic such as the deviation must not pass for a time.
  const std::string suffix = rank_of(row) == 4 ? "." + text_at(row, "aggregate_name") : "";
  const bool is_fraction = text_at(row, "aggregate_unit") == "percentage";
  const Unit time = is_fraction ? Unit{"%", 100} : parse_unit(row.value("time_unit", "ns"));
  run.add(name, std::string(metric::kWallTime) + suffix, time, number_of(part(row, "real_time")));
  run.add(name, std::string(metric::kCpuTime) + suffix, time, number_of(part(row, "cpu_time")));
  for (const auto& [key, value] : row.items()) {
    if (!value.is_number() || std::ranges::count(kNotCounters, key) > 0) continue;
    run.add(name, key + suffix, is_fraction ? time : counter_unit(key), number_of(value));
  }
}

}  // namespace google

namespace jmh {

std::string name_of_row(const Json& row) {
  std::string parameters;
  for (const auto& [key, value] : part(row, "params").items()) {
    parameters += fmt::format("{}{}={}", parameters.empty() ? "" : ", ", key,
                              text_at(row["params"], key.c_str()));
  }
  const std::string name = text_at(row, "benchmark");
  return parameters.empty() ? name : fmt::format("{} ({})", name, parameters);
}

std::string_view metric_of_mode(const std::string& mode) {
  if (mode == "thrpt") return "throughput";
  if (mode == "sample") return "sampled_time";
  return mode == "ss" ? "single_shot_time" : metric::kWallTime;
}

void add_metric(const Json& json, const std::string& benchmark, std::string_view name,
                ImportedRun& run) {
  Unit unit = parse_unit(text_at(json, "scoreUnit"));
  if (name.starts_with("gc.")) unit.better = Better::kLower;  // A rate, but of garbage.
  if (!part(json, "rawData").empty()) {
    add_all(run, benchmark, name, unit, json["rawData"]);
    return;
  }
  if (part(json, "rawDataHistogram").empty())
    run.add(benchmark, name, unit, number_of(json.at("score")));
  for (const Json& fork : part(json, "rawDataHistogram")) {
    for (const Json& iteration : fork) {
      double total = 0;
      double count = 0;
      for (const Json& bucket : iteration) {
        total += number_of(bucket.at(0)) * number_of(bucket.at(1));
        count += number_of(bucket.at(1));
      }
      if (count > 0) run.add(benchmark, name, unit, total / count);
    }
  }
}

}  // namespace jmh

/// androidx ends a metric's name in its unit.
Unit androidx_unit(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 8> kSuffixes = {
      {{"Ms", "ms"},
       {"Us", "us"},
       {"Ns", "ns"},
       {"Kb", "KiB"},
       {"Count", "count"},
       {"Percent", "%"},
       {"Uws", "µWs"},
       {"Uw", "µW"}}};
  for (const auto& [suffix, unit] : kSuffixes) {
    if (name.ends_with(suffix)) return parse_unit(unit);
  }
  return {};
}

}  // namespace

void read_google_benchmark(const Json& json, Imported& into) {
  ImportedRun& run = into.runs.emplace_back();
  const Json& context = json.at("context");
  run.run.time = date_at(context, "date");
  if (const std::string host = text_at(context, "host_name"); !host.empty()) run.run.machine = host;

  auto name_of_row = [](const Json& row) {
    return text_at(row, row.contains("run_name") ? "run_name" : "name");
  };
  std::map<std::string, int> best_rank;
  for (const Json& row : json.at("benchmarks")) {
    int& best = best_rank.emplace(name_of_row(row), INT32_MAX).first->second;
    best = std::min(best, google::rank_of(row));
  }
  for (const Json& row : json.at("benchmarks")) {
    const std::string name = name_of_row(row);
    if (google::rank_of(row) != best_rank[name]) continue;
    if (row.contains("big_o"))
      into.notes.push_back(fmt::format("left out the complexity fit of {}", name));
    google::add_row(row, name, run);
  }
}

void read_hyperfine(const Json& json, Imported& into) {
  ImportedRun& run = into.runs.emplace_back();
  const Unit seconds = parse_unit("s");
  for (const Json& row : json.at("results")) {
    const std::string name = text_at(row, "command");
    add_all(run, name, metric::kWallTime, seconds,
            row.contains("times") ? row["times"] : row.at("mean"));
    // hyperfine keeps only the means of these.
    run.add(name, metric::kCpuTime, seconds,
            number_of(part(row, "user")) + number_of(part(row, "system")));
    add_all(run, name, metric::kPeakMemory, parse_unit("B"), part(row, "memory_usage_byte"));
    const Json& codes = part(row, "exit_codes");
    if (std::any_of(codes.begin(), codes.end(), [](const Json& code) { return code != 0; })) {
      into.notes.push_back(fmt::format("'{}' did not always succeed; its times are kept", name));
    }
  }
}

void read_jmh(const Json& json, Imported& into) {
  ImportedRun& run = into.runs.emplace_back();
  for (const Json& row : json) {
    const std::string name = jmh::name_of_row(row);
    jmh::add_metric(row.at("primaryMetric"), name, jmh::metric_of_mode(text_at(row, "mode")), run);
    for (const auto& [key, secondary] : part(row, "secondaryMetrics").items()) {
      constexpr std::string_view kDot = "·";  // Before profilers' names, up to JMH 1.36.
      jmh::add_metric(secondary, name, key.substr(key.starts_with(kDot) ? kDot.size() : 0), run);
    }
  }
}

void read_androidx(const Json& json, Imported& into) {
  ImportedRun& run = into.runs.emplace_back();
  const Json& device = part(part(json, "context"), "build");
  if (const std::string model = text_at(device, "model"); !model.empty()) {
    run.run.machine = fmt::format("{}, API {}", model, text_at(part(device, "version"), "sdk"));
    run.run.machine_details = text_at(device, "fingerprint");
  }
  for (const Json& row : json.at("benchmarks")) {
    const std::string name = fmt::format("{}.{}", text_at(row, "className"), text_at(row, "name"));
    for (const char* group : {"metrics", "sampledMetrics"}) {
      for (const auto& [key, values] : part(row, group).items()) {
        add_all(run, name, key, androidx_unit(key), values.at("runs"));
      }
    }
  }
}

}  // namespace dexlab::history
