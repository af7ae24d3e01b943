// Joins the sizes to the treemap page. The page has methods if the profiles do.
#pragma once

#include "cli/size_diff.h"

namespace dexlab::cli {

void write_size_page(const std::string& path, const std::string& name,
                     const size::Profile& profile);
void write_diff_page(const std::string& path, const SizeDiff& diff);

}  // namespace dexlab::cli
