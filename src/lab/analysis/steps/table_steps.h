// The steps in a table that has one series a column. Its rows are ordered by their dates or,
// without those, are oldest first.
#pragma once

#include <string>
#include <vector>

#include "lab/analysis/steps/steps.h"
#include "lab/common/csv.h"

namespace dexlab::analysis {

struct TableStep {
  std::string series;
  Step step;          ///< Its positions are rows, from 0 for the oldest.
  std::string label;  ///< What the table calls the step's row: its commit, version or date, if any.
};

struct TableSteps {
  std::vector<TableStep> steps;  ///< By column, then by row.
  size_t series = 0;
  std::vector<std::string> notes;  ///< Warnings about how the table was read.
};

/// Every numeric column is a series, except those that number or date the rows. A table with no
/// series is an error.
TableSteps find_table_steps(const CsvTable& table, const StepOptions& options = {});

}  // namespace dexlab::analysis
