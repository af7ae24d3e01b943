// Runs of one commit that disagree on a size, in the words that check and detect share.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "lab/analysis/sizes.h"
#include "tools/dexlab/render/change_text.h"

namespace dexlab::cli {

/// A sentence for each conflict, and then what to do; nothing without any. `quote` makes a user's
/// text safe.
std::vector<std::string> format_conflicts(std::span<const analysis::Conflict> conflicts,
                                          const BenchmarkNames& names,
                                          std::string (*quote)(std::string_view));

/// Prints them as a paragraph or, beside JSON, as warnings.
void report_conflicts(std::span<const analysis::Conflict> conflicts, bool as_warnings);

}  // namespace dexlab::cli
