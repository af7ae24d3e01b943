// Telling the machine's steps from the commits', with made-up measurements.
#include <gmock/gmock.h>

#include <functional>
#include <set>

#include "history_builder.h"
#include "lab/analysis/comparison_causes.h"
#include "lab/analysis/gate/gate.h"
#include "lab/analysis/steps/changes.h"

namespace dexlab::analysis {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using Curve = std::function<double(int)>;

constexpr int kCommits = 36;

Curve step(int at, double factor) {
  return [=](int commit) { return commit < at ? 1 : factor; };
}

Curve flat() { return step(0, 1); }

struct Story {
  Curve work = flat();
  Curve machine = flat();
  Curve control;  ///< Nothing is recorded without it.
  Curve tool;     ///< Stands for the tool's digest, which is unknown without it.
  double run_noise = 0.005;
};

class Judged : public HistoryBuilder {
 public:
  void record(const Story& story) {
    work_ = story.work;
    store.transaction([&] {
      for (int i = 0; i < kCommits; ++i) {
        commit(std::to_string(i));
        history::Result result = {
            .measurements = {timed(100 * story.work(i) * story.machine(i), story.run_noise)}};
        if (story.control)
          result.conditions.control_wall = noise.around(10 * story.control(i), 0.02, 6);
        if (story.tool) {
          result.conditions.tool_digest = std::to_string(story.tool(i));
          result.conditions.input_digest = "the same";
        }
        add(result);
      }
    });
  }

  /// Answers questions as a sweep does. Returns how many pairs of commits that took.
  size_t confirm(double round_noise = 0.02) {
    const history::Series series = store.series().at(0);
    std::set<std::pair<std::string, std::string>> asked;
    for (size_t known = SIZE_MAX; known != asked.size();) {
      known = asked.size();
      for (const Question& one : ChangeFinder(store).questions(series, store.points(series.id))) {
        if (!asked.emplace(one.before, one.after).second) continue;
        history::Confirmation turns{one.before, one.after};
        do {
          std::ranges::copy(noise.around(work_(std::stoi(one.before)), round_noise, 4),
                            std::back_inserter(turns.before_samples));
          std::ranges::copy(noise.around(work_(std::stoi(one.after)), round_noise, 4),
                            std::back_inserter(turns.after_samples));
        } while (turns.after_samples.size() < 100 &&
                 !are_turns_settled(turns.before_samples, turns.after_samples, one.claimed));
        store.add_confirmation(series, turns);
      }
    }
    return asked.size();
  }

  /// "commit cause evidence" for each change.
  std::vector<std::string> verdicts() const {
    std::vector<std::string> all;
    for (const Change& change : find_changes(store, {})) {
      all.push_back(change.commit.hash + " " + std::string(name_of(change.attribution.cause)) +
                    " " + std::string(name_of(change.attribution.evidence)));
    }
    return all;
  }

  std::vector<std::string> blamed() const {
    std::vector<std::string> all;
    for (const Change& change : find_changes(store, {})) {
      if (change.attribution.blames_commit())
        std::ranges::copy(change.suspects, std::back_inserter(all));
    }
    return all;
  }

  Comparison compared(const std::string& before, const std::string& after) const {
    std::vector<Comparison> all = compare_revisions(store, at(before), at(after));
    attribute_causes(store, all);
    return all.at(0);
  }

 private:
  Curve work_;
};

class Causes : public ::testing::Test, public Judged {};

TEST_F(Causes, TurnsConfirmTheCommitAndClearTheMachine) {
  record({.work = step(24, 3), .machine = step(12, 2)});
  EXPECT_THAT(verdicts(), ElementsAre("12 commit none", "24 commit none"));
  EXPECT_EQ(confirm(), 3);  // Each step, and the surroundings of the one that was not there.
  EXPECT_THAT(verdicts(), ElementsAre("12 machine turns", "24 commit turns"));
  EXPECT_EQ(confirm(), 0);
}

TEST_F(Causes, TurnsGiveTheCommitOnlyItsShareOfAStep) {
  record({.work = step(12, 1.2), .machine = step(12, 3)});
  confirm();
  EXPECT_THAT(verdicts(), ElementsAre("12 commit turns"));
  EXPECT_NEAR(find_changes(store, {}).at(0).ratio.value, 1.2, 0.05);
}

TEST_F(Causes, TurnsFindARegressionThatAFasterMachineHid) {
  record({.work = step(12, 1.5), .machine = step(12, 0.3)});
  confirm();
  EXPECT_THAT(blamed(), ElementsAre("12"));
  EXPECT_EQ(find_changes(store, {}).at(0).direction, Direction::kRegression);
}

TEST_F(Causes, TurnsThatAreTooNoisyNeitherBlameNorClear) {
  record({.work = step(12, 1.03)});
  const std::vector<double> steady(12, 100);
  std::vector<double> wild = steady;
  for (size_t i = 0; i < wild.size(); ++i) wild[i] *= i % 2 == 0 ? 1.5 : 0.7;
  store.add_confirmation(store.series().at(0), {"11", "12", steady, wild});
  EXPECT_THAT(verdicts(), ElementsAre("12 unclear turns"));
  confirm(0.005);
  EXPECT_THAT(verdicts(), ElementsAre("12 commit turns"));
}

TEST_F(Causes, TurnsThatEndedTooSoonForThisSeriesAreTakenAgain) {
  record({.work = step(14, 2), .machine = step(12, 8)});
  // They rule out half of the machine's step, but say little about the commit's.
  const std::vector<double> steady(12, 100);
  std::vector<double> doubled = steady;
  for (size_t i = 0; i < doubled.size(); ++i) doubled[i] *= i % 2 == 0 ? 3.4 : 0.9;
  ASSERT_EQ(judge_turns(steady, doubled, 16).cause, Cause::kMachine);
  store.add_confirmation(store.series().at(0), {"13", "14", steady, doubled});
  confirm();
  EXPECT_THAT(blamed(), ElementsAre("14"));
}

TEST(BusySweep, BlamesOnlyTheCommitThatTriplesTheWorkWhereverItLies) {
  for (int guilty = 6; guilty <= 30; ++guilty) {
    Judged history;
    history.noise = Noise(guilty);
    history.record({.work = step(guilty, 3), .machine = step(12, 3), .run_noise = 0.12});
    history.confirm(0.15);
    EXPECT_THAT(history.blamed(), ElementsAre(std::to_string(guilty)));
  }
}

TEST_F(Causes, TheControlShowsAStepAsTheMachines) {
  record({.work = step(24, 1.2), .machine = step(12, 2), .control = step(12, 2.2)});
  EXPECT_THAT(verdicts(), ElementsAre("12 machine control", "24 commit none"));
  EXPECT_EQ(next_to_bisect(find_changes(store, {})), nullptr);
}

TEST_F(Causes, TheControlDoesNotExcuseAStepFarLargerThanItsOwn) {
  record({.work = step(12, 3), .machine = step(12, 1.3), .control = step(12, 1.3)});
  EXPECT_THAT(verdicts(), ElementsAre("12 commit control"));
}

TEST_F(Causes, TheControlDoesNotExcuseAStepSomeCommitsAway) {
  record({.work = step(12, 1.5), .control = step(14, 3)});
  EXPECT_THAT(verdicts(), ElementsAre("12 commit none"));
}

TEST_F(Causes, AFasterMachineDoesNotExcuseASlowdown) {
  record({.work = step(12, 1.2), .control = step(12, 0.5)});
  EXPECT_THAT(verdicts(), ElementsAre("12 commit none"));
}

TEST_F(Causes, TurnsOverruleTheControl) {
  record({.work = step(12, 2), .control = step(12, 2)});
  EXPECT_THAT(blamed(), IsEmpty());
  confirm();
  EXPECT_THAT(blamed(), ElementsAre("12"));
}

TEST_F(Causes, TheSameToolAndInputsCannotBeACommitsDoing) {
  record({.work = step(24, 1.2), .machine = step(12, 2), .tool = step(24, 2)});
  EXPECT_THAT(verdicts(), ElementsAre("12 machine digests", "24 commit none"));
}

TEST_F(Causes, SizesAreNeverTheMachines) {
  for (const int size : {100, 200}) {
    commit(std::to_string(size));
    const std::vector<double> control = noise.around(size, 0.01, 6);
    add({.measurements = {size_of(size)}, .conditions = {control, control, "tool", "inputs"}});
  }
  EXPECT_THAT(verdicts(), ElementsAre("200 commit none"));
}

TEST_F(Causes, ComparisonsAgreeWithTheSteps) {
  record({.work = step(24, 3), .machine = step(12, 2), .control = step(12, 2)});
  EXPECT_FALSE(compared("11", "12").shows_change());
  EXPECT_EQ(compared("5", "20").attribution.cause, Cause::kMachine);
  EXPECT_TRUE(compared("5", "30").shows_change());
  confirm();
  EXPECT_NEAR(compared("11", "12").ratio.value, 1, 0.03);
  EXPECT_GE(compared("23", "24").rounds, 12);
  EXPECT_TRUE(compared("23", "24").shows_change());
}

TEST_F(Causes, AWideIntervalIsUnclearAndANarrowOneUnchanged) {
  const auto verdict_on = [&](const std::string& name, std::vector<double> samples) {
    commit(name);
    measure(time_of(std::move(samples)));
    return judge(store, at(name), compare_with_baselines(store, at(name)), {}, {})
        .findings.at(0)
        .verdict;
  };
  verdict_on("a", {100, 101, 99, 100, 100});
  EXPECT_EQ(verdict_on("b", {100, 101, 99, 100, 100}), Verdict::kUnchanged);
  EXPECT_EQ(verdict_on("c", {40, 70, 110, 190, 300}), Verdict::kUnclear);
}

}  // namespace
}  // namespace dexlab::analysis
