#include "lab/analysis/steps/candidates.h"

#include <gmock/gmock.h>

#include <set>

#include "noise.h"

namespace dexlab::analysis {
namespace {

using history::Commit;
using ::testing::ElementsAre;

/// Commit i has the parent i - 1 or, with `merges`, sometimes an earlier one, and is merged next.
std::vector<Commit> range_of(int count, Noise* merges = nullptr) {
  std::vector<Commit> commits;
  for (int i = 0; i < count; ++i) {
    commits.push_back({.hash = std::to_string(i), .parents = {std::to_string(i - 1)}});
    if (merges != nullptr && i > 5 && i + 1 < count && merges->uniform() < 0.3) {
      commits.back().parents = {std::to_string(i - 5)};
      ++i;
      commits.push_back(
          {.hash = std::to_string(i), .parents = {std::to_string(i - 2), std::to_string(i - 1)}});
    }
  }
  return commits;
}

struct Search {
  std::vector<std::string> suspects;
  int probes = 0;
};

Search search(const std::vector<Commit>& range, const std::string& culprit,
              const std::set<std::string>& broken = {}) {
  std::set<std::string> affected{culprit};
  for (const Commit& commit : range) {
    for (const std::string& parent : commit.parents) {
      if (affected.contains(parent)) affected.insert(commit.hash);
    }
  }
  Search result;
  Candidates candidates(range);
  for (; const auto next = candidates.next(); ++result.probes) {
    const Level level = affected.contains(next->hash) ? Level::kNew : Level::kOld;
    candidates.mark(next->hash, broken.contains(next->hash) ? Level::kUnknown : level);
  }
  for (const Commit& commit : candidates.remaining()) result.suspects.push_back(commit.hash);
  return result;
}

TEST(Candidates, NarrowALineInLogarithmicallyManyProbes) {
  const std::vector<Commit> range = range_of(64);
  for (const Commit& culprit : range) {
    const Search found = search(range, culprit.hash);
    EXPECT_THAT(found.suspects, ElementsAre(culprit.hash));
    EXPECT_EQ(found.probes, 6);
  }
  EXPECT_EQ(search(range_of(1), "0").probes, 0);
}

TEST(Candidates, FindTheCommitAmongMerges) {
  Noise noise(1);
  const std::vector<Commit> range = range_of(100, &noise);
  for (const Commit& culprit : range) {
    const Search found = search(range, culprit.hash);
    EXPECT_THAT(found.suspects, ElementsAre(culprit.hash));
    EXPECT_LE(found.probes, 10);
  }
}

TEST(Candidates, WorkAroundCommitsThatCannotBeMeasured) {
  const std::vector<Commit> range = range_of(32);
  const std::set<std::string> broken{"14", "15", "16"};
  EXPECT_THAT(search(range, "5", broken).suspects, ElementsAre("5"));
  EXPECT_THAT(search(range, "15", broken).suspects, ElementsAre("14", "15", "16", "17"));
}

}  // namespace
}  // namespace dexlab::analysis
