#pragma once

#include "history/store.h"

namespace dexlab::cli {

/// The stored commit that a user means: anything that git resolves in the working folder, such as
/// HEAD~2 or a tag, or else a hash, the start of one, or a version that the history knows.
std::optional<history::Commit> find_stored_commit(const history::Store& store,
                                                  const std::string& name);

}  // namespace dexlab::cli
