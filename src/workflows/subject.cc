#include "workflows/subject.h"

#include <algorithm>
#include <tuple>

#include "bench/git.h"

namespace dexlab::workflows {

using analysis::Revision;
using history::Run;

std::optional<history::Commit> find_stored_commit(const history::Store& store,
                                                  const std::string& name) {
  if (store.has_commit(name)) return store.find_commit(name);
  const std::optional<bench::Repository> repository = bench::Repository::find(".");
  const std::optional<std::string> hash = repository ? repository->resolve(name) : std::nullopt;
  return store.find_commit(hash && store.has_commit(*hash) ? *hash : name);
}

Revision measured_revision_named(const history::Store& store, const std::string& name) {
  const std::optional<history::Commit> commit = find_stored_commit(store, name);
  if (!commit || store.runs_at(commit->hash).empty()) {
    fail("{0} has no runs of '{1}'; 'dexlab sweep {1} --last 1' measures a commit",
         store.path().string(), name);
  }
  return analysis::revision_at(store, *commit);
}

Revision current_revision(const history::Store& store) {
  const std::optional<bench::Repository> repository = bench::Repository::find(".");
  const std::string head = repository ? repository->resolve("HEAD").value_or("") : "";
  const std::vector<Run> runs = repository ? store.runs_at(head) : store.runs();
  if (runs.empty()) {
    fail("{} has no runs{}; measure with 'dexlab run', or name a commit", store.path().string(),
         repository ? fmt::format(" of HEAD ({})", history::short_hash(head)) : "");
  }
  const Run latest =
      std::ranges::max(runs, {}, [](const Run& run) { return std::tuple(run.time, run.id); });
  return {store.find_commit(latest.commit).value(), latest.dirty};
}

std::string advice_without_baseline(const history::Store& store, const Revision& revision) {
  if (revision.commit.parents.empty() && !revision.dirty) {
    return "This commit has no known ancestors. If the clone is shallow, fetch its history.";
  }
  const std::vector<Run> own = store.runs_at(revision.commit.hash);
  for (const Run& run : store.runs()) {
    if (run.can_be_baseline() && std::ranges::count(own, run.machine, &Run::machine) == 0) {
      return fmt::format(
          "No ancestor on the main branch has these series for this machine. There are runs for "
          "\"{}\"; if that is alike, give both one name with DEXLAB_MACHINE.",
          run.machine);
    }
  }
  return "No ancestor on the main branch has these series. 'dexlab sweep' measures earlier "
         "commits.";
}

}  // namespace dexlab::workflows
