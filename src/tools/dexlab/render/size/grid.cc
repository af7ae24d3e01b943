#include "tools/dexlab/render/size/grid.h"

#include "tools/dexlab/render/markdown.h"
#include "tools/dexlab/units.h"

namespace dexlab::cli {

Cell growth_cell(int64_t growth) {
  if (growth == 0) return "0";
  return {format_signed_count(growth), growth > 0 ? Style::kRed : Style::kGreen};
}

std::string relative_change(int64_t before, int64_t after) {
  if (before == after || before == 0) return "";
  return format_change(static_cast<double>(after - before) / static_cast<double>(before));
}

std::string to_terminal(const Grid& grid) {
  Table table(grid.columns);
  for (const std::vector<Cell>& row : grid.rows) table.add_row(row);
  return table.render(2);
}

std::string to_markdown(const Grid& grid) {
  std::string text;
  for (const Column& column : grid.columns) text += "| " + column.title + " ";
  text += "|\n";
  for (const Column& column : grid.columns) text += column.align == Align::kRight ? "|--:" : "|:--";
  text += "|\n";
  for (const std::vector<Cell>& row : grid.rows) {
    for (const Cell& cell : row) {
      const bool is_name = grid.ends_in_names && &cell == &row.back();
      text += "| " + (is_name ? markdown_cell(cell.text) : cell.text) + " ";
    }
    text += "|\n";
  }
  return text;
}

}  // namespace dexlab::cli
