#include "analysis/table_steps.h"

#include <algorithm>
#include <functional>

#include "support/error.h"
#include "support/written_number.h"

namespace dexlab::analysis {
namespace {

/// The columns that name rows, the most telling first.
std::vector<size_t> label_columns(const CsvTable& table) {
  std::vector<size_t> columns;
  for (const char* name : {"commit", "commit hash", "commit id", "hash", "sha", "revision", "rev",
                           "version", "date", "timestamp", "id", "index", "row"}) {
    if (const auto column = table.find_column(name)) columns.push_back(*column);
  }
  return columns;
}

/// Whether the values count the rows, from any start: 1, 2, 3...
bool counts_rows(Samples values) {
  const auto skips = [](double before, double after) { return after != before + 1; };
  return values.size() > 2 && std::ranges::adjacent_find(values, skips) == values.end();
}

/// The column's first cell if it is like "12 ms", or else null.
const std::string* number_with_unit(const CsvTable& table, size_t column) {
  const std::string& cell = table.rows().front().cells[column];
  const size_t end = cell.find_first_not_of("0123456789., ");
  return end != 0 && end != std::string::npos && is_unit(cell.substr(end)) ? &cell : nullptr;
}

/// Only dates that begin with the year can be ordered without guessing.
bool is_newest_first(const CsvTable& table, size_t column) {
  std::vector<std::string_view> dates;
  for (const CsvTable::Row& row : table.rows()) {
    const std::string& cell = row.cells[column];
    if (cell.size() < 10 || cell.find_first_not_of("0123456789") != 4) return false;
    dates.push_back(cell);
  }
  return dates.front() != dates.back() && std::ranges::is_sorted(dates, std::greater());
}

}  // namespace

TableSteps find_table_steps(const CsvTable& table, const StepOptions& options) {
  if (table.rows().empty()) fail("{}: there are no rows below the header", table.name());
  if (table.find_column("value") &&
      (table.find_column("benchmark") || table.find_column("metric"))) {
    fail(
        "{}: has one sample a row, not one series a column; read it with 'dexlab import', then run "
        "'dexlab detect' without a file",
        table.name());
  }

  TableSteps result{.notes = table.notes()};
  std::vector<size_t> labels = label_columns(table);
  for (size_t column = 0; column < table.header().size(); ++column) {
    const std::string& name = table.header()[column];
    if (is_newest_first(table, column)) {
      fail("{}: column \"{}\" runs from new to old; sort the rows oldest first", table.name(),
           name);
    }
    if (std::ranges::find(labels, column) != labels.end()) continue;
    if (!table.is_numeric(column)) {
      if (const std::string* cell = number_with_unit(table, column)) {
        fail("{}, line {}: \"{}\" in column \"{}\" has a unit; put the unit in the header",
             table.name(), table.rows().front().line, *cell, name);
      }
      if (!is_missing_value(table.rows().front().cells[column])) labels.push_back(column);
      continue;
    }
    const std::vector<double> values = table.numbers(column);
    if (counts_rows(values)) {
      labels.push_back(column);
      continue;
    }
    ++result.series;
    for (const Step& step : find_steps(values, options)) {
      result.steps.push_back({name, step});
    }
  }
  if (result.series == 0) fail("{}: no column holds measurements", table.name());
  if (!labels.empty()) {
    for (TableStep& found : result.steps) {
      found.label = table.rows()[found.step.index].cells[labels.front()];
    }
  }
  return result;
}

}  // namespace dexlab::analysis
