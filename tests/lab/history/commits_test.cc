#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <random>

#include "lab/history/store/store.h"
#include "support/error.h"
#include "testing/paths.h"

namespace dexlab::history {
namespace {

using ::testing::ElementsAre;

class CommitsTest : public ::testing::Test {
 protected:
  void add(const std::vector<Commit>& commits) { store.add_commits(commits); }

  std::vector<std::string> order() {
    std::vector<std::string> hashes;
    for (const Commit& commit : store.commits()) hashes.push_back(commit.hash);
    return hashes;
  }

  testing::TempDir dir;
  Store store = Store::open(dir / "history.db");
};

TEST_F(CommitsTest, AncestryBeatsDates) {
  add({{.hash = "merge", .time = 10, .parents = {"left", "right"}},
       {.hash = "right", .time = 900, .parents = {"root"}},
       {.hash = "left", .time = 600, .parents = {"root"}},
       {.hash = "root", .time = 700}});
  EXPECT_THAT(order(), ElementsAre("root", "left", "right", "merge"));
  EXPECT_THAT(store.find_commit("merge")->parents, ElementsAre("left", "right"));

  std::vector<std::string> ancestors;
  store.visit_ancestors("merge", [&](const Commit& commit) {
    ancestors.push_back(commit.hash);
    return true;
  });
  EXPECT_THAT(ancestors, ElementsAre("right", "left", "root"));
}

TEST_F(CommitsTest, RandomGraphsArrivingInAnyOrderEndOrderedByAncestry) {
  for (unsigned seed = 0; seed < 10; ++seed) {
    std::mt19937 random(seed);
    std::vector<Commit> graph(60);
    for (size_t i = 0; i < graph.size(); ++i) {
      graph[i] = {.hash = fmt::format("{}-{}", seed, i), .time = static_cast<int>(random() % 9)};
      for (size_t n = random() % 2; i > 0 && n < 2; ++n) {
        graph[i].parents.push_back(graph[i - 1 - random() % std::min<size_t>(i, 5)].hash);
      }
    }
    std::ranges::shuffle(graph, random);
    store.transaction([&] {
      for (const Commit& commit : graph) add({commit});
    });
    for (const Commit& commit : graph) {
      const Commit stored = *store.find_commit(commit.hash);
      EXPECT_EQ(stored.parents, commit.parents);
      for (const std::string& parent : commit.parents) {
        EXPECT_LT(store.find_commit(parent)->position, stored.position) << commit.hash;
      }
    }
  }
}

TEST_F(CommitsTest, GitReplacesAGuessedOrderThatContradictsIt) {
  add({{.hash = "b", .time = 1},
       {.hash = "a", .time = 2, .parents = {"b"}, .parents_are_guessed = true}});
  add({{.hash = "b", .time = 1, .parents = {"a"}}});
  EXPECT_THAT(order(), ElementsAre("a", "b"));
  add({{.hash = "a", .parents = {"b"}, .parents_are_guessed = true}});
  EXPECT_THAT(order(), ElementsAre("a", "b"));
}

TEST_F(CommitsTest, CyclesAreCut) {
  add({{.hash = "a", .parents = {"b"}},
       {.hash = "b", .parents = {"a"}},
       {.hash = "c", .parents = {"c"}}});
  EXPECT_THAT(order(), ElementsAre("a", "b", "c"));
}

TEST_F(CommitsTest, AKnownCommitGainsWhatItLacked) {
  add({{.hash = "late", .time = 50}, {.hash = "bare"}});
  add({{.hash = "bare", .author = "Ada", .title = "Tune", .time = 20}});
  add({{.hash = "bare", .author = "Other"}});
  EXPECT_THAT(order(), ElementsAre("bare", "late"));
  EXPECT_EQ(store.find_commit("bare")->author, "Ada");
}

TEST_F(CommitsTest, FindsByPrefixAndVersion) {
  add({{.hash = "abcd123"}, {.hash = "abcd345", .version = "9.4.1"}});
  EXPECT_EQ(store.find_commit("abcd1")->hash, "abcd123");
  EXPECT_EQ(store.find_commit("9.4.1")->hash, "abcd345");
  EXPECT_THROW(store.find_commit("abcd"), Error);
  EXPECT_FALSE(store.find_commit("abc"));
}

}  // namespace
}  // namespace dexlab::history
