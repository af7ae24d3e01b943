#include "lab/workflows/subject.h"

#include <algorithm>
#include <tuple>

#include "lab/bench/git/checkout_watch.h"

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
  const std::string patch = repository ? repository->uncommitted_patch() : "";
  const Run latest = std::ranges::max(runs, {}, [&](const Run& run) {
    const bool is_checkout = repository && run.dirty == !patch.empty() && run.patch == patch;
    return std::tuple(is_checkout, run.time, run.id);
  });
  return {store.find_commit(latest.commit).value(), latest.dirty, latest.patch};
}

std::string staleness_of(const Revision& revision, bool stands_for_checkout) {
  if (revision.patch == bench::kUnknownPatch) {
    return "The checkout changed while this run was measured. Run 'dexlab run' again.";
  }
  if (!revision.dirty && !stands_for_checkout) return "";
  const std::optional<bench::Repository> repository = bench::Repository::find(".");
  if (!repository) return "";
  const std::string patch = repository->uncommitted_patch();
  if (repository->resolve("HEAD") == revision.commit.hash && revision.dirty == !patch.empty() &&
      revision.patch == patch) {
    return "";
  }
  return revision.dirty
             ? "This run had uncommitted changes that the checkout no longer has. Run "
               "'dexlab run' again."
             : "The checkout was edited after this run. Run 'dexlab run' again, or judge "
               "the commit alone with 'dexlab check HEAD'.";
}

std::optional<history::Commit> merge_base_of(const bench::Repository& repository,
                                             const Revision& revision,
                                             const std::string& main_branch) {
  const std::optional<std::string> base = repository.merge_base(revision.commit.hash, main_branch);
  if (!base || (*base == revision.commit.hash && !revision.dirty)) return std::nullopt;
  return repository.commit(*base);
}

std::string advice_on_other_machines(const history::Store& store, const Revision& revision) {
  const std::vector<Run> own = store.runs_at(revision.commit.hash);
  std::string other;
  for (const Run& run : store.runs()) {
    if (!run.can_be_baseline() || run.commit == revision.commit.hash) continue;
    if (std::ranges::count(own, run.machine, &Run::machine) > 0) return "";
    other = run.machine;
  }
  if (other.empty()) return "";
  return fmt::format(
      "Times are compared only on one machine, and the main branch has no runs for this one. There "
      "are runs for \"{}\"; if that is alike, give both one name with DEXLAB_MACHINE.",
      other);
}

std::string advice_without_baseline(const history::Store& store, const Revision& revision) {
  if (revision.commit.parents.empty() && !revision.dirty) {
    return "This commit has no known ancestors. If the clone is shallow, fetch its history.";
  }
  const std::string advice = advice_on_other_machines(store, revision);
  return !advice.empty()
             ? advice
             : "No ancestor on the main branch has these series. 'dexlab sweep' measures earlier "
               "commits.";
}

}  // namespace dexlab::workflows
