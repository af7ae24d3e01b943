// Aligned columns for the terminal.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/dexlab/terminal.h"

namespace dexlab::cli {

enum class Align : uint8_t { kLeft, kRight };

struct Column {
  std::string title;
  Align align = Align::kLeft;
};

struct Cell {
  Cell(std::string text, Style style = Style::kPlain) : text(std::move(text)), style(style) {}
  Cell(const char* text, Style style = Style::kPlain) : text(text), style(style) {}

  std::string text;
  Style style;
};

class Table {
 public:
  /// If no column has a title, there is no header row.
  explicit Table(std::vector<Column> columns);

  /// Missing cells are empty. Text is made printable().
  void add_row(std::vector<Cell> cells);

  /// Every line ends in '\n'. A column in which every cell is empty is left out.
  std::string render(size_t indent = 0) const;

 private:
  std::vector<Column> columns_;
  std::vector<std::vector<Cell>> rows_;
};

}  // namespace dexlab::cli
