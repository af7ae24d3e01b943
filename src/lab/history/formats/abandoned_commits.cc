#include "lab/history/formats/abandoned_commits.h"

#include <algorithm>
#include <map>

namespace dexlab::history {

namespace {

/// Of the measured commits that no other descends from, the one that was last seen on main.
const Commit* find_tip(const std::vector<Commit>& commits,
                       const std::map<std::string, int64_t>& last_measured) {
  std::set<std::string> below_measured;
  const Commit* tip = nullptr;
  for (size_t i = commits.size(); i-- > 0;) {
    const Commit& commit = commits[i];
    const bool is_measured = last_measured.contains(commit.hash);
    const bool is_below = below_measured.contains(commit.hash);
    if (is_measured || is_below)
      below_measured.insert(commit.parents.begin(), commit.parents.end());
    if (!is_measured || is_below || commit.parents_are_guessed) continue;
    if (tip == nullptr || last_measured.at(commit.hash) > last_measured.at(tip->hash))
      tip = &commit;
  }
  return tip;
}

}  // namespace

std::set<std::string> abandoned_commits(const Store& store) {
  std::map<std::string, int64_t> last_measured;
  for (const Run& run : store.runs()) {
    if (run.line != Line::kMain) continue;
    last_measured[run.commit] = std::max(last_measured[run.commit], run.time);
  }
  const std::vector<Commit> commits = store.commits();
  const Commit* tip = find_tip(commits, last_measured);
  if (tip == nullptr) return {};

  std::set<std::string> line = {tip->hash};
  for (auto commit = commits.rbegin(); commit != commits.rend(); ++commit) {
    if (line.contains(commit->hash)) line.insert(commit->parents.begin(), commit->parents.end());
  }
  std::set<std::string> branched_off;
  std::set<std::string> abandoned;
  for (const Commit& commit : commits) {
    const auto is_linked = [&](const std::string& parent) {
      return line.contains(parent) || branched_off.contains(parent);
    };
    if (commit.parents_are_guessed || line.contains(commit.hash) ||
        std::ranges::none_of(commit.parents, is_linked)) {
      continue;
    }
    branched_off.insert(commit.hash);
    if (last_measured.contains(commit.hash)) abandoned.insert(commit.hash);
  }
  for (auto commit = commits.rbegin(); commit != commits.rend(); ++commit) {
    if (!abandoned.contains(commit->hash)) continue;
    for (const std::string& parent : commit->parents) {
      if (branched_off.contains(parent)) abandoned.insert(parent);
    }
  }
  return abandoned;
}

}  // namespace dexlab::history
