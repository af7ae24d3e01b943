#include "lab/history/timeline.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "testing/paths.h"

namespace dexlab::history {
namespace {

using ::testing::ElementsAre;

class TimelineTest : public ::testing::Test {
 protected:
  void commit(const std::string& hash, int64_t time, std::vector<std::string> parents = {}) {
    const Commit added{.hash = hash, .time = time, .parents = std::move(parents)};
    store.add_commits({&added, 1});
  }

  void measure(history::Run run, std::vector<double> samples = {1}) {
    if (run.machine.empty()) run.machine = "ci";
    if (run.toolchain.empty()) run.toolchain = "d8";
    run.time = ++clock;
    const Measurement time{.metric = "wall_time", .unit = "ns", .samples = std::move(samples)};
    store.add_result(store.add_run(run), {.benchmark = "App", .measurements = {time}});
  }

  /// "0 a" for a slot of the line at commit a, and "0 a try" for one beside it.
  std::vector<std::string> layout() const {
    std::vector<std::string> labels;
    const Timeline timeline = read_timelines(store).at(0);
    for (const Slot& slot : timeline.slots) {
      labels.push_back(fmt::format("{} {}{}{}", slot.index, store.run(slot.id).commit,
                                   slot.aside ? " " : "", slot.aside ? name_of(slot.kind) : ""));
    }
    return labels;
  }

  testing::TempDir folder;
  Store store = Store::open(folder / "history.db");
  int64_t clock = 0;
};

TEST_F(TimelineTest, FollowsAncestryRatherThanDatesOrArrival) {
  commit("a", 30);
  commit("b", 10, {"a"});
  commit("c", 20, {"b"});
  for (const char* hash : {"c", "a", "b"}) measure({.commit = hash});
  EXPECT_THAT(layout(), ElementsAre("0 a", "1 b", "2 c"));
}

TEST_F(TimelineTest, OtherRunsFollowTheirNearestMeasuredAncestor) {
  commit("a", 1);
  commit("unmeasured", 2, {"a"});
  commit("b", 3, {"unmeasured"});
  commit("c", 4, {"b"});
  commit("x", 5, {"unmeasured"});
  commit("merge", 6, {"x", "b"});
  commit("orphan", 7);
  for (const char* hash : {"a", "b", "c"}) measure({.commit = hash});
  measure({.commit = "x", .line = Line::kBranch});
  measure({.commit = "merge", .line = Line::kTry});
  measure({.commit = "orphan", .line = Line::kTry});
  measure({.commit = "a", .dirty = true});
  EXPECT_THAT(layout(), ElementsAre("0 a", "0 a dirty", "0 x branch", "1 b", "1 merge try", "2 c",
                                    "2 orphan try"));
}

TEST_F(TimelineTest, EachMeasuringOfADirtyCheckoutStandsAlone) {
  for (const char* toolchain : {"d8", "r8", "d8", "r8"}) {
    measure({.commit = "a", .toolchain = toolchain, .dirty = true});
  }
  EXPECT_THAT(layout(), ElementsAre("0 a", "1 a"));
  const Timeline timeline = read_timelines(store).at(0);
  EXPECT_THAT(timeline.slots.at(timeline.newest).runs, ElementsAre(3, 4));
}

TEST_F(TimelineTest, RepeatedRunsPoolTheirSamplesNewestFirst) {
  measure({.commit = "a"}, {1, 2});
  measure({.commit = "a", .toolchain = "r8"}, {9});
  measure({.commit = "a"}, {3});
  const Timeline timeline = read_timelines(store).at(0);
  const std::vector<SlotValues> values = read_values(store, timeline.slots, "App", "d8");
  ASSERT_EQ(values.size(), 1U);
  EXPECT_THAT(values[0].series.at(1).measured, ElementsAre(3, 1, 2));
  EXPECT_EQ(newest_outcomes(store, timeline.slots[0]).at(0).result_id, 3);
}

TEST_F(TimelineTest, AMachineBorrowsOnlyTheMainLineOfItsLenders) {
  commit("a", 1);
  commit("b", 2, {"a"});
  measure({.commit = "a", .toolchain = "d8", .machine = "other"});
  measure({.commit = "a", .toolchain = "r8", .machine = "other"});
  measure({.commit = "b", .toolchain = "d8", .machine = "other", .line = Line::kTry});
  measure({.commit = "b", .toolchain = "d8", .machine = "other"});
  measure({.commit = "b", .toolchain = "d8", .machine = "own"});
  const Timeline timeline = read_timelines(store, {{"own", {{"other", "d8"}}}}).at(0);
  ASSERT_EQ(timeline.slots.size(), 2U);
  EXPECT_TRUE(timeline.slots[0].runs.empty());
  EXPECT_THAT(timeline.slots[0].borrowed, ElementsAre(1));
  EXPECT_EQ(timeline.slots[1].id, 5);
  EXPECT_THAT(timeline.slots[1].borrowed, ElementsAre(4));
}

TEST_F(TimelineTest, TheMachineUsedLastComesFirst) {
  for (const char* machine : {"b", "a", "c", "b"}) measure({.commit = "x", .machine = machine});
  std::vector<std::string> machines;
  for (const Timeline& timeline : read_timelines(store)) machines.push_back(timeline.machine);
  EXPECT_THAT(machines, ElementsAre("b", "c", "a"));
}

}  // namespace
}  // namespace dexlab::history
