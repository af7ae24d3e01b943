// A table of changes that both the terminal and Markdown can show.
#pragma once

#include "tools/dexlab/render/table.h"

namespace dexlab::cli {

struct Grid {
  std::vector<Column> columns;
  std::vector<std::vector<Cell>> rows;
  /// Whether the last column holds names from the input.
  bool ends_in_names = false;
};

/// A grid under a heading such as "Classes: 3 added".
struct TitledGrid {
  std::string title;
  std::string summary;
  Grid grid;
};

/// Red for growth, green for the reverse.
Cell growth_cell(int64_t growth);
/// As a percentage; empty if there is none to state.
std::string relative_change(int64_t before, int64_t after);

std::string to_terminal(const Grid& grid);
std::string to_markdown(const Grid& grid);

}  // namespace dexlab::cli
