// The CSV of JMH, Google Benchmark and hyperfine. Each holds a part of what the tool's JSON does,
// so it is turned into that, and both forms give the same series.
#include <strings.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "lab/history/formats/json_readers.h"
#include "lab/history/formats/readers.h"
#include "support/error.h"

namespace dexlab::history {

namespace {

bool has_prefix(const std::string& text, std::string_view prefix) {
  return strncasecmp(text.c_str(), prefix.data(), prefix.size()) == 0;
}

/// One object a row, keyed by the header as `known` spells it. Empty cells are left out.
std::vector<Json> objects_of(const CsvTable& table, std::initializer_list<const char*> known,
                             std::initializer_list<std::string_view> text_prefixes) {
  std::vector<std::string> keys = table.header();
  for (const char* name : known) {
    if (const auto column = table.find_column(name)) keys[*column] = name;
  }
  std::vector<Json> objects(table.rows().size(), Json::object());
  for (size_t column = 0; column < keys.size(); ++column) {
    const std::string& key = keys[column];
    const bool is_text = !table.is_numeric(column) ||
                         std::ranges::any_of(text_prefixes, [&](std::string_view prefix) {
                           return has_prefix(key, prefix);
                         });
    const std::vector<double> numbers = is_text ? std::vector<double>() : table.numbers(column);
    for (size_t row = 0; row < objects.size(); ++row) {
      const std::string& cell = table.rows()[row].cells[column];
      if (!cell.empty()) objects[row][key] = is_text ? Json(cell) : Json(numbers[row]);
    }
  }
  return objects;
}

Json with_prefix(const Json& row, std::string_view prefix) {
  Json found = Json::object();
  for (const auto& [key, value] : row.items()) {
    if (has_prefix(key, prefix)) found[key.substr(prefix.size())] = value;
  }
  return found;
}

void read_jmh_table(const CsvTable& table, Imported& into) {
  constexpr std::string_view kParameter = "Param: ";
  Json results = Json::array();
  for (const Json& row : objects_of(table, {"benchmark", "mode", "threads", "score", "unit"},
                                    {"benchmark", "threads", kParameter})) {
    const std::string label = text_at(row, "benchmark");
    const Json metric = {{"score", part(row, "score")}, {"scoreUnit", text_at(row, "unit")}};
    // A secondary metric follows its benchmark's row, as "benchmark:metric".
    if (const size_t colon = label.find(':');
        colon != std::string::npos && !results.empty() &&
        results.back()["benchmark"] == label.substr(0, colon)) {
      results.back()["secondaryMetrics"][label.substr(colon + 1)] = metric;
      continue;
    }
    results.push_back({{"benchmark", label},
                       {"mode", text_at(row, "mode")},
                       {"threads", text_at(row, "threads")},
                       {"params", with_prefix(row, kParameter)},
                       {"primaryMetric", metric}});
  }
  read_jmh(results, into);
}

void read_google_table(const CsvTable& table, Imported& into) {
  std::vector<Json> rows = objects_of(table,
                                      {"name", "iterations", "real_time", "cpu_time", "time_unit",
                                       "label", "error_occurred", "error_message"},
                                      {"name", "label"});
  for (Json& row : rows) {
    const std::string flag = text_at(row, "error_occurred");
    row["error_occurred"] = flag == "true" || flag == "TRUE";
    const std::string name = text_at(row, "name");
    for (const std::string statistic : {"mean", "median", "stddev", "cv", "BigO", "RMS"}) {
      if (!name.ends_with("_" + statistic)) continue;
      row["run_name"] = name.substr(0, name.size() - statistic.size() - 1);
      row["aggregate_name"] = statistic;
      if (statistic == "BigO" || statistic == "RMS") {
        row = {{"run_name", row["run_name"]}, {"aggregate_name", statistic}, {"big_o", ""}};
      }
    }
  }
  read_google_benchmark({{"context", Json::object()}, {"benchmarks", rows}}, into);
}

void read_hyperfine_table(const CsvTable& table, Imported& into) {
  constexpr std::string_view kParameter = "parameter_";
  std::vector<Json> rows =
      objects_of(table, {"command", "mean", "user", "system"}, {"command", kParameter});
  for (Json& row : rows) row["parameters"] = with_prefix(row, kParameter);
  read_hyperfine({{"results", rows}}, into);
}

}  // namespace

bool read_harness_table(const CsvTable& table, Imported& into) {
  const auto has = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::all_of(names,
                               [&](auto name) { return table.find_column(name).has_value(); });
  };
  if (has({"benchmark", "threads", "samples", "score", "unit"})) {
    into.format = "JMH's CSV";
    read_jmh_table(table, into);
  } else if (has({"name", "real_time", "cpu_time", "time_unit"})) {
    into.format = "Google Benchmark's CSV";
    read_google_table(table, into);
  } else if (has({"command", "mean", "stddev", "user", "system"})) {
    into.format = "hyperfine's CSV";
    read_hyperfine_table(table, into);
  } else if (has({"name", "iqr", "outliers", "rounds"})) {
    fail("is no known format: it looks like pytest-benchmark's CSV, which does not give its units");
  } else {
    return false;
  }
  return true;
}

}  // namespace dexlab::history
