#pragma once

#include <filesystem>

#include "history/formats/imported.h"

namespace dexlab::history {

/// Tells the format from the content. Errors name the path.
Imported read_results(const std::filesystem::path& path);

/// Whether the file is named like those that R8's pages load.
bool is_r8_aggregate(const std::filesystem::path& path);

/// A table with one sample a row, or with one commit a row and a column for each benchmark.
Imported read_csv_results(std::string_view text, const std::string& name);

}  // namespace dexlab::history
