#pragma once

#include <set>

#include "lab/history/store/store.h"

namespace dexlab::history {

/// The commits that were measured on the main line, and that a rebase has since taken off it: by
/// git's parents they branch off from the newest main line. A piece of history that nothing links
/// to that line, as a shallow clone leaves, is not among them.
std::set<std::string> abandoned_commits(const Store& store);

}  // namespace dexlab::history
