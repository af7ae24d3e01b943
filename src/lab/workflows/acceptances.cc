#include "lab/workflows/acceptances.h"

#include <algorithm>

#include "lab/analysis/comparison.h"
#include "support/files/files.h"
#include "support/split.h"
#include "support/text.h"

namespace dexlab::workflows {
namespace {

using analysis::Allowance;
using bench::Repository;
using bench::Words;

std::vector<Allowance> allowances_added(const Repository& repository, const std::string& baseline,
                                        const std::string& hash) {
  std::vector<Allowance> allowances;
  // A shallow clone may lack the baseline, and then nothing tells old files from new ones.
  const std::optional<std::string> added = repository.try_git(
      {"diff-tree", "-r", "-z", "--name-only", "--find-renames=100%", "--diff-filter=A",
       "--end-of-options", baseline, hash, "--", std::string(kAcceptanceFolder)});
  for (const std::string& path : split(added.value_or(""), '\0')) {
    if (!path.ends_with(".toml")) continue;
    const AcceptanceFile file = parse_acceptance_file(repository.file_at(hash, path).value(), path);
    // The file comes a commit after the change, which may be the baseline by now.
    const std::optional<std::string> accepted = repository.resolve(file.commit);
    if (accepted && repository.is_ancestor(*accepted, baseline)) continue;
    allowances.insert(allowances.end(), file.allowances.begin(), file.allowances.end());
  }
  return allowances;
}

/// The names of the files that differ, each with its contents' hash on both sides.
std::string change_between(const Repository& repository, const std::string& from,
                           const std::string& to) {
  return repository.try_git({"diff-tree", "-r", "-z", "--end-of-options", from, to, "--"})
      .value_or("");
}

/// Whether the main line has edited the change's files since it was made. If they are as they were
/// all the same, the change has landed and was undone, and making it again is a new decision.
bool is_spent(const Repository& repository, const std::string& change, const std::string& fork,
              const std::string& baseline) {
  Words command = {"--literal-pathspecs",  "rev-list", "-1", "--end-of-options",
                   fork + ".." + baseline, "--"};
  const std::vector<std::string> fields = split(change, '\0');
  for (size_t path = 1; path < fields.size(); path += 2) command.push_back(fields[path]);
  return !repository.try_git(command).value_or("unknown").empty();
}

std::vector<analysis::Comparison> comparisons_of(const history::Store& store,
                                                 const std::string& hash) {
  const std::optional<history::Commit> commit = store.find_commit(hash);
  if (!commit) return {};
  return analysis::compare_with_baselines(store, {*commit}, {});
}

/// The same edit can cost more on another base, and only what was seen has been accepted.
bool costs_more(const Allowance& scope, std::span<const analysis::Comparison> now,
                std::span<const analysis::Comparison> accepted) {
  std::vector<Allowance> amounts;
  for (const analysis::Comparison& comparison : accepted) {
    if (!comparison.before || !scope.fits(comparison.series)) continue;
    if (const auto amount = analysis::allowance_for(comparison, {})) amounts.push_back(*amount);
  }
  return std::ranges::any_of(now, [&](const analysis::Comparison& comparison) {
    return comparison.before && scope.fits(comparison.series) &&
           analysis::allowance_for(comparison, {}) &&
           !analysis::covering_note(comparison, amounts, {});
  });
}

}  // namespace

Acceptances::Acceptances(const Repository& repository, const history::Store& store,
                         std::string hash)
    : repository_(repository), store_(store), hash_(std::move(hash)) {}

const std::vector<Allowance>& Acceptances::since(const std::string& baseline) {
  if (!by_baseline_.contains(baseline)) {
    std::vector<Allowance> all = allowances_added(repository_, baseline, hash_);
    std::ranges::move(of_same_change(baseline), std::back_inserter(all));
    by_baseline_[baseline] = std::move(all);
  }
  return by_baseline_.at(baseline);
}

std::vector<Allowance> Acceptances::of_same_change(const std::string& baseline) const {
  constexpr size_t kLatestCommits = 50;
  const std::string own = change_between(repository_, baseline, hash_);
  std::vector<Allowance> allowances;
  if (own.empty()) return allowances;
  std::vector<history::Acceptance> stored = store_.acceptances();
  std::ranges::reverse(stored);
  std::map<std::string, bool> is_same;
  for (const history::Acceptance& acceptance : stored) {
    const std::string& other = acceptance.commit;
    if (!is_same.contains(other)) {
      if (is_same.size() == kLatestCommits) break;
      const auto fork = repository_.try_git({"merge-base", "--end-of-options", other, hash_});
      is_same[other] = fork && change_between(repository_, *fork, other) == own &&
                       !is_spent(repository_, own, *fork, baseline);
    }
    if (!is_same[other]) continue;
    const Allowance allowance = {.benchmark = acceptance.benchmark,
                                 .metric = acceptance.metric,
                                 .kind = Allowance::Kind::kAnything,
                                 .note = acceptance.note};
    if (!costs_more(allowance, comparisons_of(store_, hash_), comparisons_of(store_, other)))
      allowances.push_back(allowance);
  }
  return allowances;
}

void write_acceptance(const Repository& repository, AcceptanceFile file) {
  const std::filesystem::path path = repository.root() / file.path();
  if (std::filesystem::exists(path)) {
    // Of two entries for one series, the later is written.
    const AcceptanceFile old = parse_acceptance_file(read_text_file(path), path);
    file.allowances.insert(file.allowances.begin(), old.allowances.begin(), old.allowances.end());
  }
  write_file(path, file.text());
}

void record_acceptances(const bench::Lab& lab, const history::Run& run, history::Store& store,
                        const std::function<void(const std::string&)>& warn) {
  const std::optional<history::Commit> commit = store.find_commit(run.commit);
  if (!run.can_be_baseline() || !lab.has_repository() || !commit || commit->parents.empty()) return;
  std::string previous = commit->parents[0];
  store.visit_ancestors(commit->hash, [&](const history::Commit& ancestor) {
    const bool is_measured =
        std::ranges::any_of(store.runs_at(ancestor.hash), &history::Run::can_be_baseline);
    if (is_measured) previous = ancestor.hash;
    return !is_measured;
  });
  try {
    for (const Allowance& one : allowances_added(lab.repository(), previous, commit->hash)) {
      store.accept({commit->hash, one.benchmark, one.metric, one.note, run.time});
    }
  } catch (const Error& error) {
    warn(error.what());
  }
}

}  // namespace dexlab::workflows
