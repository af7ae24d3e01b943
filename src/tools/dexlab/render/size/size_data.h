// The JSON and CSV of `segments`, `size` and `diff`. docs/size.md describes them.
#pragma once

#include "tools/dexlab/render/size/size_diff.h"

namespace dexlab::cli {

std::string segments_json(const std::vector<size::Segment>& segments);

void print_size_json(const size::Profile& profile, size::Level level,
                     const std::vector<size::Row>& rows);
std::string size_json(const size::Profile& profile, size::AppLevel level, size::Measure measure,
                      const std::vector<size::Part>& parts);
std::string size_csv(size::Level level, const std::vector<size::Row>& rows);

std::string diff_json(const SizeDiff& diff);
std::string diff_csv(const SizeDiff& diff);

}  // namespace dexlab::cli
