// Tables in CSV, read as people and spreadsheets save them, and fields written for them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dexlab {

/// A header and the rows below it. The text is UTF-8, with any line ends; fields are separated by
/// commas, semicolons or tabs. Titles above the header, blank rows, repeated
/// headers and a closing row of totals are left out. What cannot be read safely throws an Error
/// that names its line.
class CsvTable {
 public:
  struct Row {
    size_t line = 0;                 ///< In the file, from 1.
    std::vector<std::string> cells;  ///< One for each column, without surrounding spaces.
  };

  /// `name` stands for the text in messages.
  CsvTable(std::string_view text, std::string name);

  const std::string& name() const { return name_; }

  /// A column without a name is called "column N".
  const std::vector<std::string>& header() const { return header_; }
  const std::vector<Row>& rows() const { return rows_; }

  /// What a row of units under the header says of a column, without brackets, or "".
  std::string_view unit(size_t column) const;

  /// What was left out or assumed, as lines to warn the user with.
  const std::vector<std::string>& notes() const { return notes_; }

  /// Ignores case, spaces and punctuation: "Commit ID" is found as "commit_id".
  std::optional<size_t> find_column(std::string_view name) const;

  /// Whether most of the column's values are numbers.
  bool is_numeric(size_t column) const;

  /// One value for each row, in the table's convention: 1,234.5 or 1.234,5 or 1 234,5. A gap (an
  /// empty cell, NaN, infinity, n/a, a spreadsheet's error) is NaN. Other text is an error.
  std::vector<double> numbers(size_t column) const;

 private:
  char decimal_mark(size_t column) const;
  void drop_totals();

  std::string name_;
  char separator_ = ',';
  std::vector<std::string> header_;
  std::vector<std::string> units_;
  std::vector<Row> rows_;
  std::vector<std::string> notes_;
};

/// `text` as a field of a comma-separated file. Text that a spreadsheet would run as a formula
/// gets a leading apostrophe, which CsvTable removes. Not for numbers.
std::string csv_field(std::string_view text);

}  // namespace dexlab
