// The lower half of CsvTable: text into records of fields (RFC 4180, and its common dialects).
#pragma once

#include <string_view>
#include <vector>

#include "lab/common/csv.h"

namespace dexlab {

struct CsvRecords {
  char separator = ',';
  std::vector<CsvTable::Row> rows;  ///< Without their empty last cells, so a blank row has none.
};

/// Finds the separator, unless it is given or a first line "sep=;" names it.
CsvRecords split_csv(std::string_view text, std::string_view name, char separator = 0);

}  // namespace dexlab
