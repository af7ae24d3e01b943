// What git adds to an import: whole hashes, ancestry, and a commit for results that name none.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "lab/bench/git/git.h"
#include "lab/history/import.h"

namespace dexlab::bench {

/// Sets the two callbacks of `options`, which borrow `repository` and `store`. Results that name no
/// commit get `revision` or, if that is empty, the checkout's.
void consult_git(history::ImportOptions& options, const std::optional<Repository>& repository,
                 const std::string& revision, history::Store& store,
                 const std::function<void(const std::string&)>& warn);

}  // namespace dexlab::bench
