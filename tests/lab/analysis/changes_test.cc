#include "lab/analysis/steps/changes.h"

#include <gmock/gmock.h>

#include "history_builder.h"

namespace dexlab::analysis {
namespace {

using history::Line;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

class Changes : public ::testing::Test, public HistoryBuilder {
 protected:
  void sized(const std::string& hash, double bytes, std::vector<std::string> parents = {}) {
    commit(hash, std::move(parents));
    measure(size_of(bytes));
  }

  /// "previous>commit" for each change.
  std::vector<std::string> found(const Selection& selection = {}) const {
    std::vector<std::string> names;
    for (const Change& change : find_changes(store, selection)) {
      names.push_back(change.previous.hash + ">" + change.commit.hash);
    }
    return names;
  }
};

TEST_F(Changes, NameTheCommitThatSlowedANoisySeries) {
  for (int i = 0; i < 30; ++i) {
    commit("c" + std::to_string(i));
    measure(timed(i < 17 ? 100 : 110));
  }
  const Change change = find_changes(store, {}).at(0);
  EXPECT_THAT(found(), ElementsAre("c16>c17"));
  EXPECT_THAT(change.suspects, ElementsAre("c17"));
  EXPECT_EQ(change.index, 17);
  EXPECT_EQ(change.direction, Direction::kRegression);
  EXPECT_NEAR(change.ratio.value, 1.1, 0.01);
  EXPECT_THAT(find_changes(store, {}, 10), IsEmpty());
}

TEST_F(Changes, ListTheUnmeasuredCommitsOfARange) {
  sized("a", 1000);
  commit("b");
  commit("c");
  add({.status = history::Status::kBuildFailed});
  sized("d", 900);
  const Change change = find_changes(store, {}).at(0);
  EXPECT_THAT(change.suspects, ElementsAre("b", "c", "d"));
  EXPECT_EQ(change.unmeasured, 2);
  EXPECT_EQ(change.direction, Direction::kImprovement);
  EXPECT_TRUE(change.exact);
}

TEST_F(Changes, InAMergedBranchAppearOnceAtTheirOwnCommit) {
  sized("a", 1000);
  sized("side1", 1000, {"a"});
  sized("main1", 1000, {"a"});
  sized("side2", 1100, {"side1"});
  sized("main2", 1000, {"main1"});
  sized("side3", 1100, {"side2"});
  sized("main3", 1000, {"main2"});
  sized("merge", 1100, {"main3", "side3"});
  EXPECT_THAT(found(), ElementsAre("side1>side2"));
}

TEST_F(Changes, OnTheMainLineAppearOnceWhenABranchIsNewer) {
  sized("a", 1000);
  sized("main1", 1100, {"a"});
  sized("side1", 1000, {"a"});
  sized("merge", 1100, {"main1", "side1"});
  EXPECT_THAT(found(), ElementsAre("a>main1"));
}

TEST_F(Changes, AreFoundWithoutAncestry) {
  sized("a", 1000);
  sized("b", 1100, {"not stored"});
  EXPECT_THAT(found(), ElementsAre("a>b"));
  EXPECT_THAT(find_changes(store, {}).at(0).suspects, ElementsAre("b"));
}

TEST_F(Changes, IgnoreBranchAndDirtyRuns) {
  sized("a", 1000);
  measure(size_of(5000), {.dirty = true});
  commit("b");
  measure(size_of(2000), {.line = Line::kTry});
  sized("c", 1000);
  EXPECT_THAT(found(), IsEmpty());
}

TEST_F(Changes, KnowThatMoreThroughputIsBetter) {
  for (int i = 0; i < 12; ++i) {
    commit("c" + std::to_string(i));
    measure({"score", "ops/s", history::Better::kHigher, noise.around(i < 6 ? 80 : 60, 0.01, 1)});
  }
  EXPECT_THAT(found(), ElementsAre("c5>c6"));
  EXPECT_EQ(find_changes(store, {}).at(0).direction, Direction::kRegression);
}

TEST_F(Changes, InSectionsAreListedOnlyOnRequest) {
  commit("a");
  measure(size_of(10, "section.Code"));
  commit("b");
  measure(size_of(20, "section.Code"));
  EXPECT_THAT(found(), IsEmpty());
  EXPECT_THAT(found({.metrics = {"section.*"}}), ElementsAre("a>b"));
  EXPECT_THAT(found({.benchmarks = {"Other"}, .metrics = {"*"}}), IsEmpty());
}

TEST_F(Changes, CarryTheNoteOfAnAcceptance) {
  sized("a", 1000);
  sized("b", 1100);
  store.accept({.commit = "b", .metric = "dex_size", .note = "New feature"});
  EXPECT_EQ(find_changes(store, {}).at(0).accepted, "New feature");
}

}  // namespace
}  // namespace dexlab::analysis
