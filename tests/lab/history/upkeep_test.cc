#include "lab/history/store/upkeep.h"

#include <gmock/gmock.h>

#include "lab/history/store/renaming.h"
#include "lab/history/store/sql.h"
#include "lab/history/timeline.h"
#include "testing/errors.h"
#include "testing/paths.h"

namespace dexlab::history {
namespace {

using ::testing::ElementsAre;
using testing::error_of;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Result measured(const std::string& benchmark, int64_t size = 1) {
  return {.benchmark = benchmark,
          .measurements = {{.metric = "wall_time", .unit = "ns", .samples = {5}}},
          .timing = Phase{"All", PhaseKind::kPlain, {5}},
          .classes = {{"Same", 7, 0}, {benchmark + "Class", size, 0}},
          .conditions = {.control_wall = {1, 2}}};
}

class Upkeep : public ::testing::Test {
 protected:
  void add(const std::string& commit, const std::vector<Result>& results, history::Run run = {}) {
    run.commit = commit;
    const int64_t id = store.add_run(run);
    for (const Result& result : results) store.add_result(id, result);
  }

  /// "commit benchmark" for each result.
  std::vector<std::string> contents() const {
    const Inventory inventory = read_inventory(store);
    std::vector<std::string> all;
    for (const Entry& entry : inventory.entries) {
      all.push_back(inventory.run_of(entry).commit + " " + entry.result.benchmark);
    }
    return all;
  }

  void prune(const PruneRules& rules) {
    const Inventory inventory = read_inventory(store);
    remove(store, inventory, plan_pruning(store, inventory, rules));
  }

  int64_t count(const std::string& table) {
    return Query(store.database(), "SELECT count(*) FROM " + table).first_integer().value_or(-1);
  }

  void TearDown() override { EXPECT_EQ(count("pragma_foreign_key_check"), 0); }

  testing::TempDir dir;
  Store store = Store::open(dir / "history.db");
};

TEST_F(Upkeep, RemovingLeavesLaterClassSizesWholeAndNothingBehind) {
  add("c1", {measured("A", 1), measured("B")});
  add("c2", {measured("A", 2)});
  store.add_confirmation(store.series().at(0), {"c1", "c2", {1}, {2}});
  const std::string revision = read_revision(store);
  const Inventory inventory = read_inventory(store);
  remove(store, inventory, {{inventory.entries[0], inventory.entries[1]}});

  EXPECT_THAT(contents(), ElementsAre("c2 A"));
  EXPECT_EQ(store.classes(inventory.entries[2].result.id),
            (std::vector<ClassSize>{{"AClass", 2, 0}, {"Same", 7, 0}}));
  for (const char* table : {"runs", "series", "points", "timings", "conditions"})
    EXPECT_EQ(count(table), 1) << table;
  EXPECT_EQ(count("confirmations"), 0);
  EXPECT_EQ(count("class_names WHERE name = 'BClass'"), 0);
  EXPECT_NE(read_revision(store), revision);
}

TEST_F(Upkeep, AStalePlanRemovesNothing) {
  add("c1", {measured("A")});
  const Inventory inventory = read_inventory(store);
  remove(store, inventory, {inventory.entries});
  add("c2", {measured("A")});
  EXPECT_THAT(error_of([&] { remove(store, inventory, {inventory.entries}); }),
              HasSubstr("meanwhile"));
  EXPECT_THAT(contents(), ElementsAre("c2 A"));
}

TEST_F(Upkeep, PruningSparesReleasesAcceptedCommitsAndEachBenchmarksBaseline) {
  store.add_commits(std::vector<Commit>{{.hash = "release", .version = "1.0"}});
  add("release", {measured("A")});
  add("old", {measured("A"), measured("Retired")});
  add("tried", {measured("A")}, {.line = Line::kTry, .time = 10});
  add("accepted", {measured("A")}, {.line = Line::kBranch, .time = 10});
  add("recent", {measured("A")}, {.dirty = true, .time = 30});
  add("good", {measured("A")});
  add("broken", {{.benchmark = "A", .status = Status::kFailed}});
  store.accept({.commit = "accepted"});
  prune({.aside_before = 20, .commits = 1});
  EXPECT_THAT(contents(), ElementsAre("release A", "old Retired", "accepted A", "recent A",
                                      "good A", "broken A"));
}

TEST_F(Upkeep, PruningDetailsKeepsTheSamples) {
  add("c1", {measured("A", 1)});
  add("c2", {measured("A", 2)});
  prune({.detailed_commits = 1});
  const std::vector<Point> points = store.points(store.series().at(0).id);
  ASSERT_EQ(points.size(), 2);
  EXPECT_FALSE(store.timing(points[0].result_id));
  EXPECT_THAT(store.classes(points[0].result_id), IsEmpty());
  EXPECT_TRUE(store.timing(points[1].result_id));
  EXPECT_EQ(store.classes(points[1].result_id).size(), 2);
}

TEST_F(Upkeep, ARenamedBenchmarkTakesItsPartsAcceptancesAndFailuresAlong) {
  Result part = measured("OldDex");
  part.parent = "Old";
  add("c1", {part, measured("Older")});
  add("c2", {{.benchmark = "Old", .status = Status::kFailed, .message = "why"}});
  store.accept({.commit = "c1", .benchmark = "OldDex"});
  rename(store, {NameKind::kBenchmark, "Old", "It's new"});

  EXPECT_THAT(contents(), ElementsAre("c1 It's newDex", "c1 Older", "c2 It's new"));
  EXPECT_EQ(store.series().at(0).parent, "It's new");
  EXPECT_EQ(store.acceptances().at(0).benchmark, "It's newDex");
  EXPECT_EQ(store.results(store.runs_at("c2").at(0).id).at(0).message, "why");
}

TEST_F(Upkeep, RenamingToAKnownNameMergesSeries) {
  add("c1", {measured("A")}, {.toolchain = "old"});
  add("c2", {measured("A")}, {.toolchain = "old"});
  store.add_confirmation(store.series().at(0), {"c1", "c2", {1}, {2}});
  add("c3", {measured("A")}, {.toolchain = "new"});
  const Renaming renaming{NameKind::kToolchain, "old", "new"};
  EXPECT_EQ(plan_renaming(store, read_inventory(store), renaming).merged_series, 1);
  rename(store, renaming);

  ASSERT_EQ(store.series().size(), 1);
  EXPECT_EQ(store.points(store.series()[0].id).size(), 3);
  EXPECT_EQ(store.confirmations(store.series()[0].id).size(), 1);
  EXPECT_EQ(store.runs().at(0).toolchain, "new");
}

TEST_F(Upkeep, ARenamingThatWouldLoseAResultIsRefused) {
  add("c1", {measured("Guava"), measured("Okio")});
  EXPECT_THAT(error_of([&] {
                rename(store, {NameKind::kBenchmark, "Guava", "Okio"});
              }),
              HasSubstr("has both Guava and Okio"));
  EXPECT_THAT(error_of([&] {
                rename(store, {NameKind::kBenchmark, "Guva", "G"});
              }),
              HasSubstr("did you mean 'Guava'?"));
  EXPECT_THAT(contents(), ElementsAre("c1 Guava", "c1 Okio"));
}

}  // namespace
}  // namespace dexlab::history
