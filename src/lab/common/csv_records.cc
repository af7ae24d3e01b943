#include "lab/common/csv_records.h"

#include <iconv.h>

#include <algorithm>
#include <map>
#include <string>

#include "support/error.h"

namespace dexlab {
namespace {

void require_utf8(std::string_view text, std::string_view name) {
  std::string copy(text.substr(0, text.find('\0')));
  char* in = copy.data();
  char* out = copy.data();
  size_t in_left = copy.size();
  size_t out_left = copy.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-8");
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  if (const std::string_view valid = text.substr(0, copy.size() - in_left); valid != text) {
    fail("{}, line {}: not UTF-8 text; save the table as \"CSV UTF-8\"", name,
         1 + std::ranges::count(valid, '\n'));
  }
}

/// The reverse of csv_field's guard.
void remove_formula_guard(std::string& cell) {
  const size_t start = cell.find_first_not_of('\'');
  if (start > 0 && cell.find_first_of("=+-@\t\r", start) == start && start != std::string::npos) {
    cell.erase(0, 1);
  }
}

class Splitter {
 public:
  Splitter(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  bool done() const { return rest_.empty(); }

  /// The line of a quotation mark that nothing closed, or 0.
  size_t unclosed_line() const { return unclosed_line_; }

  /// Of the last row, with its empty last cells.
  size_t width() const { return width_; }

  CsvTable::Row next_row() {
    CsvTable::Row row{.line = line_};
    const bool quoted = rest_.starts_with('"');
    do {
      row.cells.push_back(next_cell());
      remove_formula_guard(row.cells.back());
    } while (skip(separator_));
    skip('\r');
    skip('\n');
    ++line_;
    // A line of just "" is how a table of one column holds a gap.
    const size_t kept = quoted && row.cells.size() == 1 ? 1 : 0;
    width_ = row.cells.size();
    while (row.cells.size() > kept && row.cells.back().empty()) row.cells.pop_back();
    return row;
  }

 private:
  bool skip(char expected) {
    if (!rest_.starts_with(expected)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string next_cell() {
    while (skip(' ') || (separator_ != '\t' && skip('\t'))) continue;
    std::string cell = skip('"') ? quoted_text() : "";
    const size_t end = rest_.find_first_of(std::string{separator_, '\r', '\n'});
    const std::string_view plain = rest_.substr(0, end);
    rest_.remove_prefix(plain.size());
    cell += plain;
    cell.erase(cell.find_last_not_of(" \t") + 1);
    cell.erase(0, cell.find_first_not_of(" \t"));
    return cell;
  }

  std::string quoted_text() {
    const size_t first_line = line_;
    std::string text;
    while (!done()) {
      const char next = rest_.front();
      rest_.remove_prefix(1);
      if (next == '"' && !skip('"')) return text;
      if (next == '\r') skip('\n');
      const bool line_end = next == '\r' || next == '\n';
      line_ += line_end ? 1 : 0;
      text += line_end ? '\n' : next;
    }
    unclosed_line_ = first_line;
    return text;
  }

  std::string_view rest_;
  char separator_;
  size_t line_ = 1;
  size_t width_ = 0;
  size_t unclosed_line_ = 0;
};

/// How many of the first records `separator` splits into one same number of fields.
size_t regularity(std::string_view text, char separator) {
  constexpr int kRecords = 100;
  std::map<size_t, size_t> records_by_width;
  size_t most = 0;
  Splitter splitter(text, separator);
  for (int i = 0; i < kRecords && !splitter.done(); ++i) {
    splitter.next_row();
    const size_t width = splitter.width();
    if (width > 1) most = std::max(most, ++records_by_width[width]);
  }
  return most;
}

char find_separator(std::string_view text) {
  // Decimal commas split rows evenly too, so commas must be clearly better than another choice.
  const size_t tabs = regularity(text, '\t');
  const size_t semicolons = regularity(text, ';');
  const size_t other = std::max(tabs, semicolons);
  if (other == 0 || 4 * regularity(text, ',') > 5 * other) return ',';
  return tabs > semicolons ? '\t' : ';';
}

}  // namespace

CsvRecords split_csv(std::string_view text, std::string_view name, char separator) {
  require_utf8(text, name);
  if (constexpr std::string_view kMark = "\ufeff"; text.starts_with(kMark)) {
    text.remove_prefix(kMark.size());
  }
  constexpr std::string_view kDeclaration = "sep=";
  const bool declared = text.starts_with(kDeclaration) && text.size() > kDeclaration.size();
  if (separator == 0) separator = declared ? text[kDeclaration.size()] : find_separator(text);

  CsvRecords records{separator};
  Splitter splitter(text, separator);
  if (declared) splitter.next_row();
  while (!splitter.done()) {
    CsvTable::Row row = splitter.next_row();
    const bool code_fence = row.cells.size() == 1 && row.cells.front().starts_with("```");
    if (!code_fence) records.rows.push_back(std::move(row));
  }
  if (splitter.unclosed_line() != 0) {
    fail("{}, line {}: a quotation mark is never closed", name, splitter.unclosed_line());
  }
  return records;
}

}  // namespace dexlab
