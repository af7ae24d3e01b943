#include "tools/dexlab/render/table.h"

#include <algorithm>

namespace dexlab::cli {

namespace {

constexpr size_t kGap = 2;

/// Counts UTF-8 characters, not bytes.
size_t width_of(const std::string& text) {
  return std::ranges::count_if(text, [](char c) { return (c & 0xc0) != 0x80; });
}

std::string render_row(const std::vector<Cell>& cells, const std::vector<Column>& columns,
                       const std::vector<size_t>& widths, size_t indent) {
  std::string line(indent, ' ');
  for (size_t i = 0; i < columns.size(); ++i) {
    if (widths[i] == 0) continue;
    const size_t padding = widths[i] - width_of(cells[i].text);
    const size_t before = columns[i].align == Align::kRight ? padding : 0;
    line.append(before, ' ');
    if (!cells[i].text.empty()) line += paint(cells[i].text, cells[i].style);
    line.append(padding - before + kGap, ' ');
  }
  line.erase(line.find_last_not_of(' ') + 1);
  return line + '\n';
}

}  // namespace

Table::Table(std::vector<Column> columns) : columns_(std::move(columns)) {}

void Table::add_row(std::vector<Cell> cells) {
  cells.resize(columns_.size(), "");
  for (Cell& cell : cells) cell.text = printable(cell.text);
  rows_.push_back(std::move(cells));
}

std::string Table::render(size_t indent) const {
  std::vector<size_t> widths(columns_.size());
  for (const std::vector<Cell>& row : rows_) {
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width_of(row[i].text));
  }

  std::vector<Cell> header;
  bool has_header = false;
  for (size_t i = 0; i < columns_.size(); ++i) {
    header.emplace_back(printable(columns_[i].title), Style::kBold);
    if (widths[i] == 0 || columns_[i].title.empty()) continue;
    widths[i] = std::max(widths[i], width_of(columns_[i].title));
    has_header = true;
  }

  std::string text = has_header ? render_row(header, columns_, widths, indent) : "";
  for (const std::vector<Cell>& row : rows_) text += render_row(row, columns_, widths, indent);
  return text;
}

}  // namespace dexlab::cli
