#include "lab/analysis/gate/ancestry.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

namespace dexlab::analysis {

using history::Commit;

Ancestry::Ancestry(std::vector<Commit> commits)
    : commits_(std::move(commits)), parents_(commits_.size()) {
  std::unordered_map<std::string_view, size_t> earlier;
  for (size_t i = 0; i < commits_.size(); ++i) {
    for (const std::string& parent : commits_[i].parents) {
      if (auto found = earlier.find(parent); found != earlier.end()) {
        parents_[i].push_back(found->second);
      }
    }
    earlier.emplace(commits_[i].hash, i);
  }
}

const Commit* Ancestry::find(int64_t position) const {
  const auto found = std::ranges::lower_bound(commits_, position, {}, &Commit::position);
  return found != commits_.end() && found->position == position ? &*found : nullptr;
}

size_t Ancestry::index_of(const Commit* commit) const {
  return static_cast<size_t>(commit - commits_.data());
}

const Commit* Ancestry::nearest_ancestor(int64_t position,
                                         FunctionRef<bool(int64_t)> wanted) const {
  const Commit* start = find(position);
  if (start == nullptr) return nullptr;
  std::set<size_t, std::greater<>> frontier;
  for (size_t index = index_of(start);;) {
    frontier.insert(parents_[index].begin(), parents_[index].end());
    if (frontier.empty()) return nullptr;
    index = frontier.extract(frontier.begin()).value();
    if (wanted(commits_[index].position)) return &commits_[index];
  }
}

std::vector<const Commit*> Ancestry::range(int64_t old_position, int64_t new_position) const {
  const Commit* newest = find(new_position);
  const Commit* excluded = find(old_position);
  if (newest == nullptr || excluded == nullptr) return {};

  // Each commit still to visit, and whether it is in the range.
  std::map<size_t, bool, std::greater<>> frontier{{index_of(newest), true}};
  frontier[index_of(excluded)] = false;
  std::vector<const Commit*> commits;
  while (std::ranges::any_of(frontier, [](const auto& entry) { return entry.second; })) {
    const auto [index, inside] = *frontier.begin();
    frontier.erase(frontier.begin());
    if (inside) commits.push_back(&commits_[index]);
    for (const size_t parent : parents_[index]) {
      frontier.try_emplace(parent, true).first->second &= inside;
    }
  }
  std::ranges::reverse(commits);
  return commits;
}

}  // namespace dexlab::analysis
