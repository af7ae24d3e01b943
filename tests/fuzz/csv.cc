// A CSV table, and the numbers of each column.
#include "lab/common/csv.h"

#include <cmath>

#include "fuzz/target.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace dexlab;
  try {
    const CsvTable table(as_text({data, size}), "input.csv");
    for (const CsvTable::Row& row : table.rows()) {
      fuzz::require(row.cells.size() == table.header().size(), "a row has a cell for each column");
    }
    for (size_t column = 0; column < table.header().size(); ++column) {
      fuzz::require(table.unit(column).size() <= size, "a unit is from the file");
      if (!table.is_numeric(column)) continue;
      for (const double value : table.numbers(column))
        fuzz::require(!std::isinf(value), "a number is finite or a gap");
    }
  } catch (const Error& error) {
    fuzz::require(std::string_view(error.what()).starts_with("input.csv"), error.what());
  }
  return 0;
}
