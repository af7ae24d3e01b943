#include "lab/history/formats/csv_parameters.h"

#include <strings.h>

#include <algorithm>
#include <map>
#include <set>

#include "lab/history/table_dates.h"

namespace dexlab::history {

namespace {

using Values = std::set<std::string_view>;

std::map<size_t, Values> values_by_group(const CsvTable& table, size_t column,
                                         const std::vector<size_t>& groups) {
  std::map<size_t, Values> values;
  for (size_t row = 0; row < groups.size(); ++row) {
    values[groups[row]].insert(table.rows()[row].cells[column]);
  }
  return values;
}

bool varies_within(const std::map<size_t, Values>& groups) {
  return std::ranges::any_of(groups, [](const auto& group) { return group.second.size() > 1; });
}

/// A scan tries the same few values at each commit, which remarks and measurements do not.
bool is_scanned(const CsvTable& table, size_t column, const RowGroups& groups) {
  std::map<size_t, Values> by_result = values_by_group(table, column, groups.result);
  if (!varies_within(by_result)) return false;
  const std::map<size_t, Values> by_benchmark = values_by_group(table, column, groups.benchmark);
  std::set<size_t> complete;
  for (size_t row = 0; row < groups.result.size(); ++row) {
    const size_t benchmark = groups.benchmark[row];
    if (by_result[groups.result[row]].size() == by_benchmark.at(benchmark).size()) {
      complete.insert(benchmark);
    }
  }
  return complete.size() == by_benchmark.size();
}

}  // namespace

std::vector<size_t> group_rows(const CsvTable& table,
                               std::span<const std::optional<size_t>> columns) {
  std::map<std::vector<std::string_view>, size_t> numbers;
  std::vector<size_t> groups;
  for (const CsvTable::Row& row : table.rows()) {
    std::vector<std::string_view> key;
    for (const std::optional<size_t>& column : columns) {
      if (column) key.emplace_back(row.cells[*column]);
    }
    groups.push_back(numbers.emplace(std::move(key), numbers.size()).first->second);
  }
  return groups;
}

std::optional<std::string> parameter_in(const CsvTable& table, size_t column,
                                        const RowGroups& groups, bool has_value_column) {
  const std::string& header = table.header()[column];
  for (const std::string_view prefix : {"param:", "param_", "parameter:", "parameter_"}) {
    if (strncasecmp(header.c_str(), prefix.data(), prefix.size()) == 0) {
      return header.substr(std::min(header.find_first_not_of(' ', prefix.size()), header.size()));
    }
  }
  const auto known_name =
      [&](std::initializer_list<const char*> names) -> std::optional<std::string> {
    for (const char* name : names) {
      if (table.find_column(name) == column) return name;
    }
    return std::nullopt;
  };
  const bool is_numeric = table.is_numeric(column);
  if (auto name = known_name({"param", "params", "parameter", "parameters", "mode", "package",
                              "pkg", "variant", "config", "configuration"})) {
    return name;
  }
  if (auto name =
          known_name({"threads", "thread count", "num threads", "procs", "cores", "cpus", "jobs",
                      "workers", "api", "api level", "min api", "sdk", "min sdk"})) {
    const bool varies = varies_within(values_by_group(table, column, groups.benchmark));
    return varies || has_value_column || !is_numeric ? name : std::nullopt;
  }
  if (!table.unit(column).empty() || holds_dates(table, column) ||
      known_name({"note", "notes", "remark", "remarks", "comment", "comments", "id", "time", "url",
                  "status", "label"})) {
    return std::nullopt;
  }
  if (is_numeric && !known_name({"n", "size", "input size", "batch size", "length"})) {
    // Within one commit, the samples of any measurement would look like a scan.
    const bool has_several_commits = values_by_group(table, column, groups.result).size() >=
                                     2 * values_by_group(table, column, groups.benchmark).size();
    if (!has_value_column || !has_several_commits) return std::nullopt;
  }
  return is_scanned(table, column, groups) ? std::optional(header) : std::nullopt;
}

}  // namespace dexlab::history
