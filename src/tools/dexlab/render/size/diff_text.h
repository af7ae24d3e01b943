// The report of `dexlab diff` for the terminal and for a pull request.
#pragma once

#include "tools/dexlab/render/size/size_diff.h"

namespace dexlab::cli {

std::string diff_text(const SizeDiff& diff);
std::string diff_markdown(const SizeDiff& diff);

}  // namespace dexlab::cli
