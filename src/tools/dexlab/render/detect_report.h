// The changes of a history as `dexlab detect` prints them.
#pragma once

#include "lab/analysis/steps/changes.h"
#include "tools/dexlab/render/change_text.h"

namespace dexlab::cli {

/// Each commit that is blamed for something, once, with its series under it and sizes first; then
/// the steps that no commit is blamed for; then the totals and what to do next.
std::string changes_text(std::vector<analysis::Change> changes, const BenchmarkNames& names,
                         size_t searched_series);

}  // namespace dexlab::cli
