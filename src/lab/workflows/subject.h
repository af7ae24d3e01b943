// The revision that a user asks about.
#pragma once

#include "lab/analysis/revision.h"
#include "lab/bench/git/git.h"

namespace dexlab::workflows {

/// The stored commit that a user means: anything that git resolves in the working folder, such as
/// HEAD~2 or a tag, or else a hash, the start of one, or a version that the history knows.
std::optional<history::Commit> find_stored_commit(const history::Store& store,
                                                  const std::string& name);

/// A commit that has runs. Anything else is an error that says how to measure it.
analysis::Revision measured_revision_named(const history::Store& store, const std::string& name);

/// The checkout as it is, if that was run, or else what was last run at git's HEAD. Outside a
/// repository, what was last run at all.
analysis::Revision current_revision(const history::Store& store);

/// Why the runs of a revision do not tell about the files that the user means, or "". A dirty
/// revision always stands for the checkout.
std::string staleness_of(const analysis::Revision& revision, bool stands_for_checkout);

/// The commit of the main branch that a revision changes. A commit on that branch has none.
std::optional<history::Commit> merge_base_of(const bench::Repository& repository,
                                             const analysis::Revision& revision,
                                             const std::string& main_branch);

/// A hint, if only other machines have runs that can be baselines; otherwise "".
std::string advice_on_other_machines(const history::Store& store,
                                     const analysis::Revision& revision);

/// Why a revision has no baseline, and what to do about it.
std::string advice_without_baseline(const history::Store& store,
                                    const analysis::Revision& revision);

}  // namespace dexlab::workflows
