// The revision that check and explain are asked about.
#pragma once

#include <string>

#include "analysis/revision.h"
#include "analysis/toolchain_changes.h"

namespace dexlab::cli {

/// A commit that has runs. Anything else is an error that says how to measure it.
analysis::Revision measured_revision_named(const history::Store& store, const std::string& name);

/// What was last run at git's HEAD, dirty or not; outside a repository, what was last run at all.
analysis::Revision current_revision(const history::Store& store);

/// The commit's hash and title, and whether the tree was dirty.
std::string format_revision(const analysis::Revision& revision);

/// A sentence. `quote` makes a user's text safe.
std::string format_toolchain_change(const analysis::ToolchainChange& change,
                                    std::string (*quote)(std::string_view));

/// Why a revision has no baseline, and what to do about it.
std::string advice_without_baseline(const history::Store& store,
                                    const analysis::Revision& revision);

}  // namespace dexlab::cli
