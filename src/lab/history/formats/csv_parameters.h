// The columns of a table that say how a benchmark was run, rather than what it measured.
#pragma once

#include <span>

#include "lab/common/csv.h"
#include "lab/history/formats/variants.h"

namespace dexlab::history {

/// Which rows of a table have something in common, as a number for each row.
struct RowGroups {
  std::vector<size_t> benchmark;
  std::vector<size_t> result;  ///< Without parameters, these rows would be pooled.
};

/// Rows get the same number if they agree in all of `columns`.
std::vector<size_t> group_rows(const CsvTable& table,
                               std::span<const std::optional<size_t>> columns);

/// If the column holds a parameter, what that is called. `has_value_column` says that the
/// measurement has a column of its own, so that other numbers are likelier to be parameters.
std::optional<std::string> parameter_in(const CsvTable& table, size_t column,
                                        const RowGroups& groups, bool has_value_column);

}  // namespace dexlab::history
