// The JSON of Google Benchmark, hyperfine and androidx benchmark: one run, and no commit.
#include <algorithm>
#include <array>
#include <map>
#include <nlohmann/json.hpp>

#include "lab/history/formats/json_readers.h"
#include "lab/history/metrics.h"
#include "support/error.h"

namespace dexlab::history {

namespace {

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

/// A statistic that does not follow from the samples which are kept, such as a user's percentile.
bool adds_to_samples(const Json& row, int best_rank) {
  const std::string aggregate = text_at(row, "aggregate_name");
  if (aggregate == "median") return best_rank == 2;
  return rank_of(row) == 4 && aggregate != "stddev" && aggregate != "cv";
}

Variant variant_of(const Json& row) {
  const std::string name = text_at(row, row.contains("run_name") ? "run_name" : "name");
  const std::string threads = text_at(row, "threads");
  const std::string family = text_at(row, "family_index");
  return {name, {}, {{"threads", threads}, {"family", family}}};
}

Unit counter_unit(const std::string& name) {
  if (name == "bytes_per_second") return parse_unit("B/s");
  if (name == "items_per_second") return parse_unit("items/s");
  return parse_unit(name == "max_bytes_used" ? "B" : "");
}

void add_row(const Json& row, const std::string& name, bool is_statistic, ImportedRun& run) {
  if (row.value("error_occurred", false) || row.value("skipped", false)) {
    Result& result = run.result(name);
    result.status = row.value("skipped", false) ? Status::kUnsupported : Status::kFailed;
    result.message = text_at(row, "error_message") + text_at(row, "skip_message");
    return;
  }
  // A statistic such as the deviation must not pass for a time.
  const std::string suffix = is_statistic ? "." + text_at(row, "aggregate_name") : "";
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

void add_androidx_metric(const Json& values, const std::string& benchmark, const std::string& name,
                         ImportedRun& run) {
  const Unit unit = androidx_unit(name);
  add_all(run, benchmark, name, unit, values.at("runs"));
  // A few slow frames are what users notice, and they move no average of all frames.
  for (const auto& [key, value] : values.items()) {
    if (key.size() < 2 || key[0] != 'P' || !value.is_number()) continue;
    run.add(benchmark, fmt::format("{}.{}", name, key), unit, number_of(value));
  }
}

}  // namespace

void read_google_benchmark(const Json& json, Imported& into) {
  ImportedRun& run = into.runs.emplace_back();
  const Json& context = json.at("context");
  run.run.time = date_at(context, "date");
  if (const std::string host = text_at(context, "host_name"); !host.empty()) run.run.machine = host;

  const Json& rows = json.at("benchmarks");
  std::vector<Variant> variants;
  for (const Json& row : rows) variants.push_back(google::variant_of(row));
  const std::vector<std::string> names = names_of(variants);
  std::map<std::string, int> best_ranks;
  for (size_t i = 0; i < names.size(); ++i) {
    int& best = best_ranks.emplace(names[i], INT32_MAX).first->second;
    best = std::min(best, google::rank_of(rows.at(i)));
  }
  for (size_t i = 0; i < names.size(); ++i) {
    const int rank = google::rank_of(rows[i]);
    const int best = best_ranks[names[i]];
    if (rank != best && !google::adds_to_samples(rows[i], best)) continue;
    if (rows[i].contains("big_o"))
      into.notes.push_back(fmt::format("left out the complexity fit of {}", names[i]));
    google::add_row(rows[i], names[i], rank == 4 || rank != best, run);
  }
}

void read_hyperfine(const Json& json, Imported& into) {
  ImportedRun& run = into.runs.emplace_back();
  const Unit seconds = parse_unit("s");
  const Json& rows = json.at("results");
  std::vector<Variant> variants;
  for (const Json& row : rows) {
    variants.push_back(
        variant_with_parameters(text_at(row, "command"), traits_at(row, "parameters")));
  }
  const std::vector<std::string> names = names_of(variants);
  // One command may be listed twice with another --prepare, which the file does not show.
  std::map<std::string, size_t> namesakes;
  for (size_t i = 0; i < names.size(); ++i) {
    const Json& row = rows.at(i);
    const std::string name = numbered(names[i], ++namesakes[names[i]]);
    if (name != names[i]) into.note_namesake(names[i]);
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

void read_androidx(const Json& json, Imported& into) {
  ImportedRun& run = into.runs.emplace_back();
  const Json& device = part(part(json, "context"), "build");
  if (const std::string model = text_at(device, "model"); !model.empty()) {
    run.run.machine = fmt::format("{}, API {}", model, text_at(part(device, "version"), "sdk"));
    run.run.machine_details = text_at(device, "fingerprint");
  }
  const Json& rows = json.at("benchmarks");
  std::vector<Variant> variants;
  for (const Json& row : rows) {
    variants.push_back(variant_with_parameters(
        fmt::format("{}.{}", text_at(row, "className"), text_at(row, "name")),
        traits_at(row, "params")));
  }
  const std::vector<std::string> names = names_of(variants);
  for (size_t i = 0; i < names.size(); ++i) {
    for (const char* group : {"metrics", "sampledMetrics"}) {
      for (const auto& [key, values] : part(rows.at(i), group).items()) {
        add_androidx_metric(values, names[i], key, run);
      }
    }
  }
}

}  // namespace dexlab::history
