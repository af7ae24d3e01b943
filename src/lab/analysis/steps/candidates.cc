#include "lab/analysis/steps/candidates.h"

#include <algorithm>
#include <unordered_set>

#include "support/error.h"

namespace dexlab::analysis {

using history::Commit;

Candidates::Candidates(std::vector<Commit> range) : remaining_(std::move(range)) {
  if (remaining_.empty()) fail("the range holds no commits; the older end comes first");
}

std::optional<Commit> Candidates::next() const {
  const auto is_untried = [&](size_t index) {
    return index < remaining_.size() - 1 &&
           std::ranges::count(unknown_, remaining_[index].hash) == 0;
  };
  const size_t middle = std::max<size_t>(remaining_.size() / 2, 1) - 1;
  // Commits that do not build come in runs, so the first moves away from one are long.
  for (size_t stride = unknown_.empty() ? 1 : std::max<size_t>(middle / 4, 1); stride > 0;
       stride /= 2) {
    for (size_t distance = 0; distance < remaining_.size(); distance += stride) {
      if (distance <= middle && is_untried(middle - distance)) return remaining_[middle - distance];
      if (is_untried(middle + distance)) return remaining_[middle + distance];
    }
  }
  return std::nullopt;
}

void Candidates::mark(std::string_view hash, Level level) {
  if (level == Level::kUnknown) {
    unknown_.emplace_back(hash);
    return;
  }
  std::unordered_set<std::string> ancestors{std::string(hash)};
  for (size_t i = remaining_.size(); i-- > 0;) {
    const Commit& commit = remaining_[i];
    if (ancestors.contains(commit.hash))
      ancestors.insert(commit.parents.begin(), commit.parents.end());
  }
  std::erase_if(remaining_, [&](const Commit& commit) {
    return ancestors.contains(commit.hash) == (level == Level::kOld);
  });
}

}  // namespace dexlab::analysis
