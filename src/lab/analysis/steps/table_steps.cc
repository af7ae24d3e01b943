#include "lab/analysis/steps/table_steps.h"

#include <algorithm>
#include <numeric>

#include "lab/common/written_number.h"
#include "lab/history/table_dates.h"
#include "support/error.h"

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

std::optional<size_t> date_column(const CsvTable& table) {
  if (const auto column = history::column_named_as_dates(table)) return column;
  for (size_t column = 0; column < table.header().size(); ++column) {
    if (column != table.find_column("version") && history::holds_dates(table, column))
      return column;
  }
  return std::nullopt;
}

std::vector<size_t> rows_by_date(const CsvTable& table, size_t column) {
  const auto day_first = history::try_dates(table, column, history::DayOrder::kDayFirst);
  const auto month_first = history::try_dates(table, column, history::DayOrder::kMonthFirst);
  if (day_first && month_first) {
    // Only the order matters, and a table is hardly in order under a wrong reading by chance.
    std::vector<size_t> one = history::time_order(*day_first);
    std::vector<size_t> other = history::time_order(*month_first);
    const auto is_straight = [](const std::vector<size_t>& order) {
      return std::ranges::is_sorted(order) || std::ranges::is_sorted(order, std::greater());
    };
    if (one == other || (is_straight(one) && !is_straight(other))) return one;
    if (is_straight(other) && !is_straight(one)) return other;
  }
  return history::time_order(history::read_dates(table, column));
}

/// The indices of the rows, oldest first.
std::vector<size_t> row_order(const CsvTable& table, std::optional<size_t> dates,
                              std::vector<std::string>& notes) {
  std::vector<size_t> order(table.rows().size());
  std::iota(order.begin(), order.end(), 0);
  if (!dates) return order;
  const std::string& name = table.header()[*dates];
  const auto is_date = [&](const CsvTable::Row& row) {
    return history::parse_date(row.cells[*dates], history::DayOrder::kDayFirst) ||
           history::parse_date(row.cells[*dates], history::DayOrder::kMonthFirst);
  };
  if (std::ranges::none_of(table.rows(), is_date) &&
      !history::try_dates(table, *dates, history::DayOrder::kUnknown)) {
    notes.push_back(
        fmt::format("{}: column \"{}\" holds no dates, so the rows are taken as oldest first",
                    table.name(), name));
    return order;
  }
  order = rows_by_date(table, *dates);
  if (!std::ranges::is_sorted(order)) {
    notes.push_back(fmt::format(
        "{}: the rows are put in the order of column \"{}\", and counted from the oldest",
        table.name(), name));
  }
  return order;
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
  const std::optional<size_t> dates = date_column(table);
  if (dates) labels.push_back(*dates);
  const std::vector<size_t> order = row_order(table, dates, result.notes);
  for (size_t column = 0; column < table.header().size(); ++column) {
    const std::string& name = table.header()[column];
    if (std::ranges::find(labels, column) != labels.end()) continue;
    if (!table.is_numeric(column)) {
      if (const std::string* cell = number_with_unit(table, column)) {
        fail("{}, line {}: \"{}\" in column \"{}\" has a unit; put the unit in the header",
             table.name(), table.rows().front().line, *cell, name);
      }
      if (!is_missing_value(table.rows().front().cells[column])) labels.push_back(column);
      continue;
    }
    const std::vector<double> as_listed = table.numbers(column);
    std::vector<double> values;
    values.reserve(order.size());
    for (const size_t row : order) values.push_back(as_listed[row]);
    if (counts_rows(values) || counts_rows(as_listed)) {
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
      found.label = table.rows()[order[found.step.index]].cells[labels.front()];
    }
  }
  return result;
}

}  // namespace dexlab::analysis
