// JMH's JSON: one run, and no commit.
#include <nlohmann/json.hpp>

#include "lab/history/formats/json_readers.h"
#include "lab/history/metrics.h"
#include "support/error.h"
#include "support/text.h"

namespace dexlab::history {

namespace {

Variant variant_of(const Json& row) {
  Variant variant{text_at(row, "benchmark"), traits_at(row, "params")};
  if (const double threads = number_of(part(row, "threads")); threads > 1) {
    variant.parameters.push_back({"threads", fmt::format("{}", threads)});
  }
  std::string arguments;
  for (const Json& word : part(row, "jvmArgs")) {
    arguments += (arguments.empty() ? "" : " ") + word.get<std::string>();
  }
  const std::string jdk = text_at(row, "jdkVersion");
  const std::string vm = text_at(row, "vmName");
  variant.circumstances = {{"jdk", jdk}, {"vm", vm}, {"jvmArgs", arguments}};
  return variant;
}

std::string mode_of(const Json& row) {
  std::string mode = lower_case(text_at(row, "mode"));
  if (mode != "avgt" && mode != "thrpt" && mode != "sample" && mode != "ss") {
    fail("'{}' is none of JMH's modes: avgt, thrpt, sample and ss", mode);
  }
  return mode;
}

std::string_view metric_of_mode(const std::string& mode) {
  if (mode == "thrpt") return "throughput";
  if (mode == "sample") return "sampled_time";
  return mode == "ss" ? "single_shot_time" : metric::kWallTime;
}

/// Such as "p0.99", or up to JMH 1.36 "sort·p0.99".
bool is_percentile(std::string_view key) {
  const size_t start = key.rfind('p');
  return start != std::string_view::npos && key.find('.', start) == start + 2 &&
         key.find_first_not_of("0123456789.", start + 1) == std::string_view::npos;
}

/// Every mode has secondary metrics of the same names, except for the percentiles of "sample".
std::string secondary_name(std::string_view key, const std::string& mode) {
  constexpr std::string_view kDot = "·";  // Before profilers' names, up to JMH 1.36.
  if (key.starts_with(kDot)) key.remove_prefix(kDot.size());
  const bool is_plain = mode == "avgt" || is_percentile(key);
  return is_plain ? std::string(key) : fmt::format("{} ({})", key, mode);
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

/// Under the names that JMH gives them as secondary metrics: "99.9" is p0.999.
void add_percentiles(const Json& primary, const std::string& benchmark, ImportedRun& run) {
  const Unit unit = parse_unit(text_at(primary, "scoreUnit"));
  for (const auto& [percent, value] : part(primary, "scorePercentiles").items()) {
    std::string name = fmt::format("p{:.6f}", number_of(percent) / 100);
    while (name.size() > 5 && name.ends_with('0')) name.pop_back();
    run.add(benchmark, name, unit, number_of(value));
  }
}

}  // namespace

void read_jmh(const Json& json, Imported& into) {
  ImportedRun& run = into.runs.emplace_back();
  std::vector<Variant> variants;
  for (const Json& row : json) variants.push_back(variant_of(row));
  const std::vector<std::string> names = names_of(variants);
  for (size_t i = 0; i < names.size(); ++i) {
    const Json& row = json[i];
    const std::string mode = mode_of(row);
    add_metric(row.at("primaryMetric"), names[i], metric_of_mode(mode), run);
    bool has_percentiles = false;
    for (const auto& [key, secondary] : part(row, "secondaryMetrics").items()) {
      add_metric(secondary, names[i], secondary_name(key, mode), run);
      has_percentiles |= is_percentile(key);
    }
    if (mode == "sample" && !has_percentiles) add_percentiles(row["primaryMetric"], names[i], run);
  }
}

}  // namespace dexlab::history
