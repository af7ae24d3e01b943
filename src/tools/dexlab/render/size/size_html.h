// Joins the sizes to the treemap page. The page has methods if the profiles do.
#pragma once

#include "tools/dexlab/render/size/size_diff.h"

namespace dexlab::cli {

/// Refuses a path that holds an input or a file of another kind: "--html a.apk b.apk" is an easy
/// slip.
void check_page_path(const std::string& path, std::span<const std::string> inputs);

void write_size_page(const std::string& path, const std::string& name,
                     const size::Profile& profile);
void write_diff_page(const std::string& path, const SizeDiff& diff);

}  // namespace dexlab::cli
