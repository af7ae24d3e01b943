// The dates in a table, and the order in time that they give its rows.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "lab/common/csv.h"
#include "lab/history/dates.h"

namespace dexlab::history {

/// What a column of dates is usually called. A commit's own date comes before any other.
inline constexpr auto kDateColumns = std::to_array<std::string_view>(
    {"commit date", "committer date", "commit timestamp", "committed at", "committed", "date",
     "timestamp", "author date", "datetime"});

/// The first column with one of those names.
std::optional<size_t> column_named_as_dates(const CsvTable& table);

/// Whether a column holds dates, going by its cells alone.
bool holds_dates(const CsvTable& table, size_t column);

/// Unix seconds for each row, and 0 for a gap; nothing if some cell is no date in that order.
std::optional<std::vector<int64_t>> try_dates(const CsvTable& table, size_t column, DayOrder order);

/// The same, where one cell such as 30/06/2024 tells the order for all. Throws an Error that names
/// a cell which is no date, or which has two meanings.
std::vector<int64_t> read_dates(const CsvTable& table, size_t column);

/// The indices of the rows, oldest first. A row without a date stays beside the row before it, and
/// rows of one date follow the direction that the table has as a whole.
std::vector<size_t> time_order(std::span<const int64_t> dates);

}  // namespace dexlab::history
