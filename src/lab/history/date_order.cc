#include "lab/history/date_order.h"

#include <algorithm>
#include <set>
#include <utility>

#include "lab/history/store/sql.h"

namespace dexlab::history {

namespace {

std::vector<Commit> commits_by_date(const Store& store, std::string_view source) {
  std::set<std::string> measured;
  for (Query query(store.database(),
                   "SELECT commit_hash FROM runs WHERE source = ? AND line = ? AND NOT dirty",
                   source, name_of(Line::kMain));
       query.next();) {
    measured.insert(query.text(0));
  }
  std::vector<std::pair<int64_t, Commit>> dated;
  int64_t date = 0;
  for (Commit& commit : store.commits()) {
    if (!measured.contains(commit.hash)) continue;
    if (commit.time > 0) date = commit.time;  // One without a date stays after the one before it.
    dated.emplace_back(date, std::move(commit));
  }
  std::ranges::stable_sort(dated, {}, [](const auto& entry) { return entry.first; });
  std::vector<Commit> commits;
  commits.reserve(dated.size());
  for (auto& [time, commit] : dated) commits.push_back(std::move(commit));
  return commits;
}

}  // namespace

void link_by_date(Store& store, std::string_view source) {
  std::vector<Commit> relinked;
  std::vector<std::string> previous;
  for (Commit& commit : commits_by_date(store, source)) {
    std::vector<std::string> parents = std::exchange(previous, {commit.hash});
    if (!commit.parents_are_guessed && !commit.parents.empty()) continue;
    // After the first change, a position may be too high even where the parent is right.
    if (relinked.empty() && commit.parents == parents) continue;
    if (relinked.empty() && parents.empty() && commit.time <= 0) continue;
    commit.parents = std::move(parents);
    commit.parents_are_guessed = true;
    relinked.push_back(std::move(commit));
  }

  Query forget_parents(store.database(), "DELETE FROM parents WHERE child = ?");
  // The store moves a commit to its date when it learns that date.
  Query forget_date(store.database(), "UPDATE commits SET time = 0 WHERE hash = ?");
  for (const Commit& commit : relinked) {
    forget_parents.with(commit.hash).execute();
    forget_date.with(commit.hash).execute();
  }
  store.add_commits(relinked);
}

}  // namespace dexlab::history
