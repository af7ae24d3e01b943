#include "lab/common/csv.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <limits>
#include <set>
#include <span>

#include "lab/common/csv_records.h"
#include "lab/common/written_number.h"
#include "support/error.h"

namespace dexlab {
namespace {

using Row = CsvTable::Row;

bool is_number(std::string_view cell) {
  return parse_written_number(cell, '.') || parse_written_number(cell, ',');
}

bool is_blank(const Row& row) { return row.cells.empty(); }
bool has_number(const Row& row) { return std::ranges::any_of(row.cells, is_number); }

bool has_text(const Row& row) {
  return std::ranges::any_of(
      row.cells, [](std::string_view cell) { return !is_missing_value(cell) && !is_number(cell); });
}

/// Whether a row holds only what is written under a header: "ms", "(bytes)", "-".
bool is_units(const Row& row) {
  return !has_number(row) && std::ranges::all_of(row.cells, [](std::string_view cell) {
    return cell.empty() || cell == "-" || cell.starts_with('(') || cell.starts_with('[') ||
           is_unit(cell);
  });
}

size_t count_distinct(const Row& row) {
  std::set<std::string_view> names(row.cells.begin(), row.cells.end());
  std::erase_if(names, is_missing_value);
  return names.size();
}

/// The header is the first row about as wide as the table, or else a row of names that follows it
/// before the data does, and is fuller or has a blank row between them. `rows` is not all blank.
size_t find_header(std::span<const Row> rows) {
  std::vector<size_t> widths;
  for (const Row& row : rows) {
    if (!is_blank(row)) widths.push_back(row.cells.size());
  }
  std::ranges::sort(widths);
  const size_t usual_width = widths[widths.size() / 2];
  size_t header = 0;
  while (2 * rows[header].cells.size() <= usual_width) ++header;

  constexpr size_t kLongestPreamble = 20;
  bool set_apart = false;
  for (size_t i = header + 1; i < std::min(rows.size(), kLongestPreamble); ++i) {
    const Row& row = rows[i];
    set_apart |= is_blank(row);
    if (is_blank(row) || has_number(row) || row.cells == rows[header].cells) continue;
    const size_t names = count_distinct(row);
    const size_t rival = count_distinct(rows[header]);
    const bool above_data = i + 1 < rows.size() && has_number(rows[i + 1]);
    if (above_data && (names > rival || (names == rival && set_apart))) return i;
  }
  return header;
}

std::string simplified(std::string_view name) {
  std::string letters;
  for (const unsigned char letter : name) {
    if (letter >= 0x80 || std::isalnum(letter) != 0) {
      letters += static_cast<char>(std::tolower(letter));
    }
  }
  return letters;
}

/// Whether the cells of a column rule out one decimal mark and fit the other.
std::optional<char> evident_mark(std::span<const Row> rows, size_t column) {
  int balance = 0;
  for (const Row& row : rows) {
    balance += parse_written_number(row.cells[column], '.') ? 1 : 0;
    balance -= parse_written_number(row.cells[column], ',') ? 1 : 0;
  }
  if (balance == 0) return std::nullopt;
  return balance > 0 ? '.' : ',';
}

}  // namespace

CsvTable::CsvTable(std::string_view text, std::string name) : name_(std::move(name)) {
  CsvRecords records = split_csv(text, name_);
  if (std::ranges::all_of(records.rows, is_blank)) fail("{}: the table is empty", name_);
  size_t start = find_header(records.rows);
  if (records.separator == ',' && start > 0 && !has_text(records.rows[start]) &&
      records.rows[start].cells.size() == 2 && records.rows[start - 1].cells.size() == 1) {
    // One name above "1,5": a single column, with decimal commas.
    records = split_csv(text, name_, ';');
    start = find_header(records.rows);
  }
  separator_ = records.separator;

  const auto note = [&](const Row& row, std::string_view what) {
    notes_.push_back(fmt::format("{}, line {}: {}", name_, row.line, what));
  };
  const Row header = records.rows[start];
  const std::span<Row> above = std::span(records.rows).first(start);
  if (!std::ranges::all_of(above, is_blank)) note(header, "the table is taken to start here");
  const bool named = has_text(header);
  if (!named) {
    note(header, "no names here, so the table is taken to have no header");
  } else if (has_number(header)) {
    note(header, "taken as the header, although it holds numbers");
  }
  if (named) header_ = header.cells;

  size_t width = header.cells.size();
  for (Row& row : std::span(records.rows).subspan(named ? start + 1 : start)) {
    if (is_blank(row) || (named && row.cells == header.cells)) continue;
    if (named && rows_.empty() && width > 1 && is_units(row)) {
      note(row, "taken as a row of units");
      units_ = row.cells;
      continue;
    }
    if (named && row.cells.size() > width) {
      fail(
          "{}, line {}: {} fields, but the header on line {} has {}; put quotes around a value "
          "that holds {}",
          name_, row.line, row.cells.size(), header.line, width,
          separator_ == '\t' ? "a tab" : fmt::format("\"{}\"", separator_));
    }
    width = std::max(width, row.cells.size());
    rows_.push_back(std::move(row));
  }
  for (Row& row : rows_) row.cells.resize(width);
  header_.resize(width);
  units_.resize(width);
  for (size_t column = 0; column < width; ++column) {
    if (header_[column].empty()) header_[column] = fmt::format("column {}", column + 1);
  }
  drop_totals();
}

void CsvTable::drop_totals() {
  static constexpr auto kLabels =
      std::to_array<std::string_view>({"total", "totals", "grandtotal", "sum", "average", "mean"});
  if (rows_.size() < 3) return;
  const Row& last = rows_.back();
  const auto is_label = [](std::string_view cell) {
    return std::ranges::find(kLabels, simplified(cell)) != kLabels.end();
  };
  const auto label = std::ranges::find_if(last.cells, is_label);
  if (label == last.cells.end()) return;

  // A benchmark may be called "total", so the arithmetic has to agree as well.
  const auto sums_up = [&](size_t column) {
    const char mark = evident_mark(rows_, column).value_or('.');
    double sum = 0;
    double count = 0;
    for (const Row& row : std::span(rows_).first(rows_.size() - 1)) {
      if (const auto value = parse_written_number(row.cells[column], mark)) {
        sum += *value;
        ++count;
      }
    }
    const double stated = parse_written_number(last.cells[column], mark).value_or(0);
    const bool is_mean = simplified(*label) == "average" || simplified(*label) == "mean";
    return std::abs(stated - (is_mean ? sum / count : sum)) < 1e-3 * std::abs(stated);
  };
  for (size_t column = 0; column < header_.size(); ++column) {
    if (sums_up(column)) {
      notes_.push_back(
          fmt::format("{}, line {}: the row \"{}\" is left out", name_, last.line, *label));
      rows_.pop_back();
      return;
    }
  }
}

std::optional<size_t> CsvTable::find_column(std::string_view name) const {
  const auto found = std::ranges::find(header_, simplified(name), simplified);
  if (found == header_.end()) return std::nullopt;
  return found - header_.begin();
}

std::string_view CsvTable::unit(size_t column) const {
  std::string_view text = units_[column];
  if (text.starts_with('(') || text.starts_with('[')) text.remove_prefix(1);
  if (text.ends_with(')') || text.ends_with(']')) text.remove_suffix(1);
  return text == "-" ? "" : text;
}

bool CsvTable::is_numeric(size_t column) const {
  int balance = 0;
  for (const Row& row : rows_) {
    const std::string& cell = row.cells[column];
    if (!is_missing_value(cell)) balance += is_number(cell) ? 1 : -1;
  }
  return balance > 0;
}

char CsvTable::decimal_mark(size_t column) const {
  if (const auto mark = evident_mark(rows_, column)) return *mark;
  const char usual = separator_ == ';' ? ',' : '.';
  const auto open = std::ranges::find_if(rows_, [&](const Row& row) {
    return row.cells[column].find(usual == '.' ? ',' : '.') != std::string::npos &&
           parse_written_number(row.cells[column], usual);
  });
  if (separator_ == ',' && open == rows_.end()) return usual;

  for (size_t other = 0; other < header_.size(); ++other) {
    if (const auto mark = evident_mark(rows_, other); mark && is_numeric(other)) return *mark;
  }
  if (open == rows_.end()) return usual;
  fail(
      "{}, line {}: \"{}\" in column \"{}\" could have decimals or thousands; write the numbers "
      "without thousands separators, or with more or fewer than three decimals",
      name_, open->line, open->cells[column], header_[column]);
}

std::vector<double> CsvTable::numbers(size_t column) const {
  const char mark = decimal_mark(column);
  std::vector<double> values;
  values.reserve(rows_.size());
  for (const Row& row : rows_) {
    const std::string& cell = row.cells[column];
    const std::optional<double> value = parse_written_number(cell, mark);
    if (!value && !is_missing_value(cell)) {
      fail("{}, line {}: \"{}\" in column \"{}\" {}", name_, row.line, cell, header_[column],
           is_number(cell) ? "has another decimal mark than the rest" : "is not a number");
    }
    values.push_back(value.value_or(std::numeric_limits<double>::quiet_NaN()));
  }
  return values;
}

std::string csv_field(std::string_view text) {
  const size_t start = text.find_first_not_of('\'');
  const bool formula =
      start != std::string_view::npos && text.find_first_of("=+-@\t\r", start) == start;
  std::string field = formula ? "'" : "";
  if (text.find_first_of(",;\t\"\r\n") == std::string_view::npos) return field.append(text);
  for (const char letter : text) field.append(letter == '"' ? 2 : 1, letter);
  return '"' + field + '"';
}

}  // namespace dexlab
