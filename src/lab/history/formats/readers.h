#pragma once

#include <array>
#include <filesystem>

#include "lab/common/csv.h"
#include "lab/history/formats/imported.h"

namespace dexlab::history {

/// What a table may call these columns.
inline constexpr auto kCommitColumns = std::to_array<std::string_view>(
    {"commit", "hash", "revision", "sha", "commit id", "commit hash", "rev"});
inline constexpr auto kBenchmarkColumns =
    std::to_array<std::string_view>({"benchmark", "name", "benchmark name"});

/// Tells the format from the content. Errors name the path.
Imported read_results(const std::filesystem::path& path);

/// Whether the file is named like those that R8's pages load.
bool is_r8_aggregate(const std::filesystem::path& path);

/// A table with one sample a row, or with one commit a row and a column for each benchmark.
Imported read_csv_results(const CsvTable& table);

/// Returns false unless the table is that of a known harness. Errors may not name the file.
bool read_harness_table(const CsvTable& table, Imported& into);

}  // namespace dexlab::history
