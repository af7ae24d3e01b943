#include "lab/history/table_dates.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "lab/common/written_number.h"
#include "support/error.h"

namespace dexlab::history {

namespace {

/// Spreadsheets count days from the end of 1899. Only the years 1982 to 2118 are taken as such.
std::optional<int64_t> parse_serial_day(std::string_view cell) {
  constexpr double kUnixEpoch = 25'569;
  constexpr double kSecondsADay = 86'400;
  const double day =
      parse_written_number(cell, '.').value_or(parse_written_number(cell, ',').value_or(0));
  if (day < 30'000 || day > 80'000) return std::nullopt;
  return std::llround((day - kUnixEpoch) * kSecondsADay);
}

std::optional<int64_t> date_in(std::string_view cell, DayOrder order) {
  if (is_missing_value(cell)) return 0;
  const std::optional<int64_t> time = parse_date(cell, order);
  return time ? time : parse_serial_day(cell);
}

}  // namespace

std::optional<size_t> column_named_as_dates(const CsvTable& table) {
  for (const std::string_view name : kDateColumns) {
    if (const std::optional<size_t> column = table.find_column(name)) return column;
  }
  return std::nullopt;
}

bool holds_dates(const CsvTable& table, size_t column) {
  // A version such as 1.2.10 would pass for a date.
  const auto is_version = [&](const CsvTable::Row& row) {
    return row.cells[column].size() < 10 && std::ranges::count(row.cells[column], '.') == 2;
  };
  if (table.is_numeric(column) || std::ranges::any_of(table.rows(), is_version)) return false;
  auto dates = try_dates(table, column, DayOrder::kDayFirst);
  if (!dates) dates = try_dates(table, column, DayOrder::kMonthFirst);
  return dates && std::ranges::any_of(*dates, [](int64_t date) { return date > 0; });
}

std::optional<std::vector<int64_t>> try_dates(const CsvTable& table, size_t column,
                                              DayOrder order) {
  std::vector<int64_t> dates;
  const std::string* previous = nullptr;
  for (const CsvTable::Row& row : table.rows()) {
    const std::string& cell = row.cells[column];
    const std::optional<int64_t> date =
        previous != nullptr && *previous == cell ? dates.back() : date_in(cell, order);
    if (!date) return std::nullopt;
    dates.push_back(*date);
    previous = &cell;
  }
  return dates;
}

std::vector<int64_t> read_dates(const CsvTable& table, size_t column) {
  const auto day_first = try_dates(table, column, DayOrder::kDayFirst);
  const auto month_first = try_dates(table, column, DayOrder::kMonthFirst);
  if (day_first && (!month_first || day_first == month_first)) return *day_first;
  if (month_first && !day_first) return *month_first;

  const CsvTable::Row* culprit = nullptr;
  for (const CsvTable::Row& row : table.rows()) {
    const auto one = date_in(row.cells[column], DayOrder::kDayFirst);
    const auto other = date_in(row.cells[column], DayOrder::kMonthFirst);
    if (!one && !other) {
      fail("{}, line {}: cannot tell the date '{}'; write it as 2024-06-30 or 2024-06-30T13:05:00Z",
           table.name(), row.line, row.cells[column]);
    }
    if (culprit == nullptr && one != other) culprit = &row;
  }
  if (culprit == nullptr) return {};
  fail(
      "{}, line {}: cannot tell the date '{}': the column does not show whether the day or the "
      "month comes first; write dates as 2024-06-30",
      table.name(), culprit->line, culprit->cells[column]);
}

std::vector<size_t> time_order(std::span<const int64_t> dates) {
  std::vector<int64_t> keys(dates.begin(), dates.end());
  const auto first = std::ranges::find_if(keys, [](int64_t date) { return date > 0; });
  int64_t last = first == keys.end() ? 0 : *first;
  for (int64_t& key : keys) last = key = key > 0 ? key : last;

  std::vector<size_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  if (!std::ranges::is_sorted(keys) && std::ranges::is_sorted(keys, std::greater())) {
    std::ranges::reverse(order);
  }
  std::ranges::stable_sort(order, {}, [&](size_t row) { return keys[row]; });
  return order;
}

}  // namespace dexlab::history
