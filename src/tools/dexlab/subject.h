// How check, explain and compare name the revisions that they are about.
#pragma once

#include <string>

#include "lab/analysis/revision.h"
#include "lab/analysis/steps/toolchain_changes.h"

namespace dexlab::cli {

/// The commit's hash and title, and whether the tree was dirty.
std::string format_revision(const analysis::Revision& revision);

/// A sentence. `quote` makes a user's text safe.
std::string format_toolchain_change(const analysis::ToolchainChange& change,
                                    std::string (*quote)(std::string_view));

}  // namespace dexlab::cli
