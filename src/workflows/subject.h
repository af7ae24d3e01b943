// The revision that a user asks about.
#pragma once

#include "analysis/revision.h"

namespace dexlab::workflows {

/// The stored commit that a user means: anything that git resolves in the working folder, such as
/// HEAD~2 or a tag, or else a hash, the start of one, or a version that the history knows.
std::optional<history::Commit> find_stored_commit(const history::Store& store,
                                                  const std::string& name);

/// A commit that has runs. Anything else is an error that says how to measure it.
analysis::Revision measured_revision_named(const history::Store& store, const std::string& name);

/// What was last run at git's HEAD, dirty or not; outside a repository, what was last run at all.
analysis::Revision current_revision(const history::Store& store);

/// Why a revision has no baseline, and what to do about it.
std::string advice_without_baseline(const history::Store& store,
                                    const analysis::Revision& revision);

}  // namespace dexlab::workflows
