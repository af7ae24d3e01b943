// Commits that git does not know. Each follows the store's previous one of its kind, so that their
// results form a series in order of arrival and have baselines.
#pragma once

#include "lab/history/store/store.h"

namespace dexlab::history {

/// A revision that is only a name, such as a build number.
Commit named_commit(const Store* store, std::string name);

/// A stand-in, "local-3fa9c1d2", for results from outside any repository.
Commit unversioned_commit(const Store* store, uint32_t identity, std::string title);

}  // namespace dexlab::history
