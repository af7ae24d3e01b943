#include "lab/analysis/explanation.h"

#include <gmock/gmock.h>

#include <random>

#include "history_builder.h"

namespace dexlab::analysis {
namespace {

using history::Phase;
using history::PhaseKind;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

/// A phase that takes `own` beyond its plain children, give or take a little.
Phase phase(std::string title, double own, std::vector<Phase> children = {}) {
  Phase result{.title = std::move(title), .samples = {own, own * 1.001, own * 0.999}};
  for (const Phase& child : children) {
    for (size_t i = 0; i < 3; ++i) {
      result.samples[i] += child.kind == PhaseKind::kPlain ? child.samples[i] : 0;
    }
  }
  result.children = std::move(children);
  return result;
}

TEST(Phases, RankThePhaseThatMovedAndNotItsParents) {
  const auto tree = [](double codes, double read) {
    return phase("D8", 5, {phase("Read", read), phase("Write", 10, {phase("Codes", codes)})});
  };
  const std::vector<MovedPhase> moved = rank_phases(compare_phases(tree(20, 50), tree(35, 46)));
  ASSERT_EQ(moved.size(), 2);
  EXPECT_THAT(moved[0].path, ElementsAre("Write", "Codes"));
  EXPECT_NEAR(moved[0].effect, 15, 1e-9);
  EXPECT_TRUE(moved[0].significant);
  EXPECT_NEAR(moved[1].effect, -4, 1e-9);
}

TEST(Phases, IncludeThoseAddedAndRemoved) {
  const std::vector<MovedPhase> moved = rank_phases(
      compare_phases(phase("D8", 1, {phase("Old", 7)}), phase("D8", 1, {phase("New", 9)})));
  ASSERT_EQ(moved.size(), 2);
  EXPECT_THAT(moved[0].path, ElementsAre("New"));
  EXPECT_NEAR(moved[1].effect, -7, 1e-9);
}

TEST(Phases, ShareWorkersTimeAmongTheThreads) {
  const auto tree = [](double build, double serial) {
    Phase work = phase("Work", 0, {phase("Build", build)});
    work.kind = PhaseKind::kMerge;
    work.tasks = 100;
    work.threads = 4;
    Phase slowest = phase("Task", 0, {phase("Build", build / 2)});
    slowest.kind = PhaseKind::kSlowest;
    return phase("D8", 1,
                 {phase("Convert", build / 4 + 1, {work, slowest}), phase("Write", serial)});
  };
  const std::vector<MovedPhase> moved = rank_phases(compare_phases(tree(400, 10), tree(440, 25)));
  ASSERT_EQ(moved.size(), 2);
  EXPECT_THAT(moved[0].path, ElementsAre("Write"));
  EXPECT_THAT(moved[1].path, ElementsAre("Convert", "Work", "Build"));
  EXPECT_NEAR(moved[1].effect, 10, 1e-9);
}

TEST(Phases, LeaveOutTheElapsedTimeThatR8AddsToALoop) {
  // The tasks take `work` on two threads, and R8 reports that plus the loop's elapsed time.
  const auto tree = [](std::string tool, double work) {
    const Phase loop = {"Work", PhaseKind::kMerge,          {work * 1.5}, 50,
                        2,      {{"Build", {}, {work - 4}}}};
    return Phase{std::move(tool), {}, {(work / 2) + 30}, 0, 0, {{"Read", {}, {30}}, loop}};
  };
  const PhaseComparison root = compare_phases(tree("R8 9.4.17", 100), tree("R8 9.4.17", 140));
  EXPECT_NEAR(root.children.at(1).total.before, 100, 1e-9);
  EXPECT_NEAR(root.children.at(1).total.after, 140, 1e-9);
  const std::vector<MovedPhase> moved = rank_phases(root);
  ASSERT_EQ(moved.size(), 1);
  EXPECT_THAT(moved[0].path, ElementsAre("Work", "Build"));
  EXPECT_NEAR(moved[0].effect, 20, 1e-9);

  const Phase ours = tree("dexlab-d8 0.1.0", 100);
  EXPECT_EQ(compare_phases(ours, ours).children.at(1).total.after, 150);

  const Phase one_task = {"Write", PhaseKind::kMerge, {252}, 1, 2};
  const Phase slowest = {"Task 0", PhaseKind::kSlowest, {124}};
  const Phase d8 = {"D8 9.4.17", {}, {129}, 0, 0, {one_task, slowest}};
  EXPECT_EQ(compare_phases(d8, d8).children.at(0).total.after, 124);
}

TEST(Phases, HaveEffectsThatSumToTheWholeChange) {
  std::mt19937 random(1);
  const auto random_tree = [&](const auto& self, int depth) -> Phase {
    Phase tree = {.title = std::to_string(random() % 1000)};
    for (int i = 0; i < 10; ++i) tree.samples.push_back(static_cast<double>(1 + (random() % 500)));
    for (int i = 0; depth > 0 && i < 3; ++i) {
      Phase& child = tree.children.emplace_back(self(self, depth - 1));
      child.title = std::to_string((2 * i) + (random() % 2));
      child.kind = random() % 3 == 0 ? PhaseKind::kMerge : PhaseKind::kPlain;
      child.threads = static_cast<int>(random() % 4);
    }
    return tree;
  };
  const auto sum = [](const auto& self, const PhaseComparison& node) -> double {
    double effects = node.effect;
    for (const PhaseComparison& child : node.children) effects += self(self, child);
    return effects;
  };
  for (int round = 0; round < 20; ++round) {
    const Phase before = random_tree(random_tree, 3);
    const PhaseComparison root = compare_phases(before, random_tree(random_tree, 3));
    EXPECT_NEAR(sum(sum, root), root.total.after - root.total.before, 1e-6);
  }
}

TEST(Explain, NamesSectionsPackagesAndClasses) {
  HistoryBuilder history;
  history.commit("a");
  history.add(
      {.measurements = {size_of(400), size_of(300, "section.Code"), size_of(100, "section.Header")},
       .classes = {{"p.Gone", 50, 10}, {"p.Kept", 200, 40}, {"Top", 100, 0}}});
  history.commit("unmeasured");
  history.commit("b");
  history.add(
      {.measurements = {size_of(835), size_of(735, "section.Code"), size_of(100, "section.Header")},
       .classes = {{"p.Kept", 200, 35}, {"q.r.New", 480, 20}, {"Top", 100, 0}}});

  const Explanation found = explain(history.store, std::nullopt, history.at("b")).at(0);
  EXPECT_EQ(found.baseline, "a");
  ASSERT_EQ(found.metrics.size(), 1);
  EXPECT_EQ(found.metrics[0].ratio.after, 835);
  EXPECT_THAT(found.sections, ElementsAre(SizeChange{"Code", 300, 735}));
  EXPECT_THAT(found.packages, ElementsAre(SizeChange{"q.r", 0, 500}, SizeChange{"p", 300, 235}));
  EXPECT_THAT(found.classes, ElementsAre(SizeChange{"q.r.New", 0, 500}, SizeChange{"p.Gone", 60, 0},
                                         SizeChange{"p.Kept", 240, 235}));
  EXPECT_EQ(explain(history.store, history.at("b"), history.at("a")).at(0).classes.at(0).after, 0);
  EXPECT_THAT(explain(history.store, std::nullopt, history.at("a")), IsEmpty());
}

TEST(Explain, BlamesNoPhaseForABusyMachine) {
  HistoryBuilder history;
  const auto add = [&](const std::string& hash, double machine, double write) {
    history.commit(hash);
    const Phase tree =
        phase("D8", 0, {phase("Read", 50e6 * machine), phase("Write", write * machine)});
    history.add({.measurements = {time_of(tree.samples)}, .timing = tree});
  };
  for (int i = 0; i < 20; ++i) add(std::to_string(i), history.noise.around(1, 0.1, 1)[0], 50e6);
  add("quiet", 1, 50e6);
  add("busy", 1.15, 150e6);

  const std::vector<MovedPhase> moved =
      explain(history.store, std::nullopt, history.at("busy")).at(0).phases;
  ASSERT_EQ(moved.size(), 2);
  EXPECT_THAT(moved[0].path, ElementsAre("Write"));
  EXPECT_TRUE(moved[0].significant);
  EXPECT_NEAR(moved[1].own.percent(), 15, 1e-3);
  EXPECT_FALSE(moved[1].significant);
}

TEST(Explain, ClaimsNothingThatOneSideDidNotRecord) {
  HistoryBuilder history;
  history.commit("a");
  history.measure(size_of(400));
  history.commit("b");
  history.add({.measurements = {size_of(500)}, .timing = phase("D8", 5), .classes = {{"A", 500}}});
  const Explanation found = explain(history.store, std::nullopt, history.at("b")).at(0);
  EXPECT_THAT(found.classes, IsEmpty());
  EXPECT_FALSE(found.timing);
}

}  // namespace
}  // namespace dexlab::analysis
