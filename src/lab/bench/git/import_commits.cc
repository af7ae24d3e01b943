#include "lab/bench/git/import_commits.h"

#include "lab/history/unversioned.h"

namespace dexlab::bench {

namespace {

/// The whole hash, if git knows the name. The commit and its ancestors are then in the store.
std::optional<std::string> record(const std::optional<Repository>& repository,
                                  const std::string& name, history::Store& store) {
  std::optional<std::string> hash = repository ? repository->resolve(name) : std::nullopt;
  if (hash) repository->record_ancestry(*hash, store);
  return hash;
}

}  // namespace

void consult_git(history::ImportOptions& options, const std::optional<Repository>& repository,
                 const std::string& revision, history::Store& store,
                 const std::function<void(const std::string&)>& warn) {
  options.describe_commit = [&](const std::string& name) {
    const std::optional<std::string> hash = record(repository, name, store);
    return hash ? store.find_commit(*hash) : std::nullopt;
  };
  options.default_run = [&options, &repository, &store, revision, warn]() -> history::Run {
    if (const auto hash = record(repository, revision.empty() ? "HEAD" : revision, store)) {
      const Standing standing = repository->standing(*hash, "");
      if (!standing.warning.empty() && !options.line) warn(standing.warning);
      return {.commit = *hash,
              .line = standing.line,
              .branch = standing.branch,
              .dirty = revision.empty() && repository->is_dirty()};
    }
    if (revision.empty()) return {};
    if (const auto known = store.find_commit(revision)) return {.commit = known->hash};
    if (repository) warn(fmt::format("git knows no commit '{}'; it is stored as named", revision));
    store.add_commits(std::vector{history::named_commit(&store, revision)});
    return {.commit = revision};
  };
}

}  // namespace dexlab::bench
