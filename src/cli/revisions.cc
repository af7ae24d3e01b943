#include "cli/revisions.h"

#include "bench/git.h"

namespace dexlab::cli {

std::optional<history::Commit> find_stored_commit(const history::Store& store,
                                                  const std::string& name) {
  if (store.has_commit(name)) return store.find_commit(name);
  const std::optional<bench::Repository> repository = bench::Repository::find(".");
  const std::optional<std::string> hash = repository ? repository->resolve(name) : std::nullopt;
  return store.find_commit(hash && store.has_commit(*hash) ? *hash : name);
}

}  // namespace dexlab::cli
