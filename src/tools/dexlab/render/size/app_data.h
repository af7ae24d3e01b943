// The JSON and CSV of `size` and `diff` that are about the whole app. docs/size.md describes them.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "tools/dexlab/render/size/size_diff.h"

namespace dexlab::cli {

/// The key "app" of a summary.
nlohmann::ordered_json app_json(const size::AppProfile& app);
nlohmann::ordered_json parts_json(const size::AppProfile& app, size::AppLevel level,
                                  size::Measure measure, const std::vector<size::Part>& parts);
/// The key "app" of a diff.
nlohmann::ordered_json app_changes_json(const SizeDiff& diff);

std::string parts_csv(const size::AppProfile& app, size::AppLevel level, size::Measure measure,
                      const std::vector<size::Part>& parts);
/// Without a header.
std::string app_changes_csv(const SizeDiff& diff);

}  // namespace dexlab::cli
