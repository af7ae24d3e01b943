// The files of benchmark-action/github-action-benchmark.
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "lab/history/formats/json_readers.h"
#include "lab/history/metrics.h"
#include "support/error.h"
#include "support/text.h"

namespace dexlab::history {

namespace {

/// One value of an entry.
struct Figure {
  Variant variant;
  Unit unit;
  double value = 0;
  std::string metric;  ///< Empty if it follows from the unit.
};

/// For Go, "1000 times\n8 procs"; for JMH and Google Benchmark, a line "threads: 8".
std::string threads_of(std::string_view extra) {
  for (const std::string_view line : split_lines(extra)) {
    if (line.ends_with(" procs")) return std::string(line.substr(0, line.find(' ')));
    if (line.starts_with("threads: ")) return std::string(trim(line.substr(line.find(' '))));
  }
  return "";
}

/// Pairs of a number and a unit, as in "24 B/op\t 2 allocs/op".
std::vector<std::pair<double, std::string>> pairs_in(const std::string& text) {
  std::vector<std::pair<double, std::string>> pairs;
  std::istringstream words(text);
  for (std::string number, unit; words >> number >> unit;) {
    pairs.emplace_back(number_of(number), unit);
  }
  return pairs;
}

std::vector<Figure> figures_of(const Json& rows, const std::string& tool) {
  std::set<std::string> names;
  for (const Json& row : rows) names.insert(text_at(row, "name"));

  std::vector<Figure> figures;
  for (const Json& row : rows) {
    const std::string name = text_at(row, "name");
    const std::string extra = part(row, "extra").is_string() ? text_at(row, "extra") : "";
    const std::vector<Trait> threads = {{"threads", threads_of(extra)}};
    // For Go the action leaves a line's other figures in the unit. Since version 1.18 it also
    // lists each of them as "NAME - UNIT".
    const std::string unit = text_at(row, "unit");
    // Not inside the braces: if it threw there, GCC 12 would destroy the variant twice.
    const double first_value = number_of(row.at("value"));
    const size_t end = std::min(unit.find_first_of(tool == "go" ? "\t " : "\t"), unit.size());
    figures.push_back({{name, {}, threads}, parse_unit(unit.substr(0, end)), first_value});
    for (const auto& [value, other_unit] : pairs_in(unit.substr(end))) {
      const std::string other_name = fmt::format("{} - {}", name, other_unit);
      if (names.contains(other_name)) continue;
      figures.push_back({{other_name, {}, threads}, parse_unit(other_unit), value});
    }
    for (const std::string_view line : split_lines(extra)) {
      if (tool != "googlecpp" || !line.starts_with("cpu: ")) continue;
      for (const auto& [value, cpu_unit] : pairs_in(std::string(line.substr(line.find(' '))))) {
        figures.push_back(
            {{name, {}, threads}, parse_unit(cpu_unit), value, std::string(metric::kCpuTime)});
      }
    }
  }
  return figures;
}

/// Tells repeats of a benchmark from other benchmarks of the same name, such as those of another
/// Go package or JMH mode, of which the action keeps no trace.
class Namesakes {
 public:
  explicit Namesakes(std::string tool) : tool_(std::move(tool)) {}

  size_t number_of(const Figure& figure, const std::string& name, const std::string& metric) {
    // A Go line's figures are listed together, and its repeats follow it at once.
    const std::string& benchmark = figure.variant.benchmark;
    std::string line =
        name_with(benchmark.substr(0, benchmark.find(" - ")), figure.variant.circumstances);
    if (line != line_) ++lines_;
    line_ = std::move(line);

    auto& [number, last_line] = seen_[{name, metric}];
    const bool may_repeat = tool_ == "go" || tool_ == "googlecpp";
    const bool is_custom = tool_.empty() || tool_.starts_with("custom");
    if (number == 0 || !(is_custom || (may_repeat && last_line == lines_))) ++number;
    last_line = lines_;
    return number;
  }

 private:
  std::string tool_;
  std::string line_;
  size_t lines_ = 0;
  std::map<std::pair<std::string, std::string>, std::pair<size_t, size_t>> seen_;
};

/// `names` are those of the figures.
void add_figures(std::span<const Figure> figures, std::span<const std::string> names,
                 const std::string& tool, ImportedRun& run, Imported& into) {
  Namesakes namesakes(tool);
  std::map<std::pair<std::string, std::string>, std::string> first_units;
  for (size_t i = 0; i < figures.size(); ++i) {
    Unit unit = figures[i].unit;
    std::string metric = figures[i].metric.empty() ? metric_for(unit) : figures[i].metric;
    if (first_units.try_emplace({names[i], metric}, unit.name).first->second != unit.name) {
      metric = fmt::format("{} ({})", metric, unit.name);
    }
    const size_t number = namesakes.number_of(figures[i], names[i], metric);
    const std::string name = numbered(names[i], number);
    if (number > 1) into.note_namesake(names[i]);
    if (tool.starts_with("custom")) {
      unit.better = tool == "customBiggerIsBetter" ? Better::kHigher : Better::kLower;
      run.stated_directions.emplace(name, metric);
    }
    run.add(name, metric, unit, figures[i].value);
  }
}

std::vector<std::string> names_of_all(std::span<const std::vector<Figure>> entries) {
  std::vector<Variant> variants;
  for (const std::vector<Figure>& figures : entries) {
    for (const Figure& figure : figures) variants.push_back(figure.variant);
  }
  return names_of(variants);
}

Commit commit_of(const Json& json) {
  const std::string message = text_at(json, "message");
  Commit commit = {.hash = text_at(json, "id"),
                   .author = json.contains("author") ? text_at(json["author"], "name") : "",
                   .title = message.substr(0, message.find_first_of("\r\n")),
                   .time = date_at(json, "timestamp"),
                   .url = text_at(json, "url")};
  if (const std::string date = text_at(json, "timestamp");
      commit.time == 0 && !date.empty() && date != "0") {
    fail("cannot tell the date '{}' of commit {}; write it as 2024-06-30T13:05:00Z", date,
         commit.hash);
  }
  return commit;
}

}  // namespace

void read_action_values(const Json& json, Imported& into) {
  const std::vector<Figure> figures = figures_of(json, "");
  add_figures(figures, names_of_all({&figures, 1}), "", into.runs.emplace_back(), into);
  // The action is told the direction in the workflow, not in this file.
  for (const Figure& figure : figures) {
    if (metric_for(figure.unit) == "value" && figure.unit.better == Better::kLower) {
      into.unit_without_direction = figure.unit.name;
    }
  }
}

void read_action_history(const Json& json, Imported& into) {
  for (const auto& [suite, entries] : json.at("entries").items()) {
    std::vector<std::vector<Figure>> figures;
    for (const Json& entry : entries) {
      figures.push_back(figures_of(entry.at("benches"), text_at(entry, "tool")));
    }
    const std::vector<std::string> all_names = names_of_all(figures);
    std::span<const std::string> names = all_names;

    into.start_new_list();
    for (size_t i = 0; i < figures.size(); ++i) {
      const Json& entry = entries.at(i);
      const Commit commit = commit_of(entry.at("commit"));
      into.append_commit(commit);
      into.follows_dates |= commit.time > 0;
      ImportedRun& run = into.runs.emplace_back();
      run.run.commit = commit.hash;
      // Two suites may use one name for different benchmarks.
      run.run.toolchain = suite;
      run.run.time = date_at(entry, "date");
      add_figures(figures[i], names, text_at(entry, "tool"), run, into);
      names = names.subspan(figures[i].size());
    }
  }
}

}  // namespace dexlab::history
