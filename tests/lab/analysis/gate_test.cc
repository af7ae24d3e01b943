#include "lab/analysis/gate/gate.h"

#include <gmock/gmock.h>

#include "history_builder.h"
#include "lab/analysis/gate/missing.h"
#include "lab/analysis/steps/changes.h"
#include "support/error.h"

namespace dexlab::analysis {
namespace {

using history::Line;
using history::Status;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class Gate : public ::testing::Test, public HistoryBuilder {
 protected:
  void sized(const std::string& hash, double bytes, history::Run run = {}) {
    commit(hash);
    measure(size_of(bytes), std::move(run));
  }

  void timed_commits(const std::string& prefix, int count, double level, double run_noise) {
    store.transaction([&] {
      for (int i = 0; i < count; ++i) {
        commit(prefix + std::to_string(i));
        measure(timed(level, run_noise));
      }
    });
  }

  GateReport check(const std::string& hash, const Policy& policy = {}, bool dirty = false) const {
    const Revision revision = at(hash, dirty);
    return judge(store, revision, compare_with_baselines(store, revision), {}, policy);
  }

  std::string_view verdict(const std::string& hash, const Policy& policy = {}) const {
    return name_of(check(hash, policy).findings.at(0).verdict);
  }

  std::string baseline(const std::string& hash, bool dirty = false) const {
    return baselines_of(store, check(hash, {}, dirty)).at(0).hash;
  }
};

TEST_F(Gate, FailsASizeFromTheFloorUp) {
  sized("a", 1'000'000);
  sized("b", 1'000'999);
  sized("c", 1'002'000);
  sized("d", 900'000);
  EXPECT_EQ(verdict("a"), "no baseline");
  EXPECT_TRUE(check("a").passed());
  EXPECT_EQ(verdict("b"), "unchanged");
  EXPECT_EQ(verdict("b", {.floor = 0}), "regressed");
  EXPECT_EQ(verdict("c"), "regressed");
  EXPECT_FALSE(check("c").passed());
  EXPECT_EQ(verdict("d"), "improved");
}

TEST_F(Gate, UsesTheNearestMeasuredAncestorOnTheMainLine) {
  sized("old", 1000);
  commit("fork");
  store.transaction([&] {
    for (int i = 0; i < 200; ++i) sized("main" + std::to_string(i), 5000);
  });
  commit("pr1", {"fork"});
  measure(size_of(2000), {.line = Line::kBranch});
  sized("pr2", 2000, {.line = Line::kBranch});
  EXPECT_EQ(baseline("pr2"), "old");
  EXPECT_EQ(verdict("pr2"), "regressed");
}

TEST_F(Gate, NeverUsesADirtyTreeOrAnotherMachinesTimeAsBaseline) {
  commit("a");
  measure(timed(100), {.dirty = true});
  commit("b");
  measure(timed(100), {.machine = "laptop"});
  commit("c");
  measure(timed(200));
  EXPECT_EQ(verdict("c"), "no baseline");
}

TEST_F(Gate, FollowsASizeFromMachineToMachineAsDetectDoes) {
  sized("a", 1000);
  sized("b", 2000, {.machine = "laptop"});
  sized("c", 2000);
  EXPECT_EQ(verdict("b"), "regressed");
  EXPECT_EQ(verdict("c"), "unchanged");
  const std::vector<Change> changes = find_changes(store, {});
  ASSERT_EQ(changes.size(), 1);
  EXPECT_EQ(changes[0].commit.hash, "b");
  EXPECT_EQ(changes[0].series.machine, "laptop");
}

TEST_F(Gate, TakesTheSmallestRunOfACommitWhateverTheOrderOrMachine) {
  sized("a", 1500, {.machine = "laptop"});
  measure(size_of(1000));
  measure(size_of(1500));
  sized("b", 1200, {.machine = "laptop"});
  const GateReport report = check("b");
  EXPECT_EQ(report.findings.at(0).comparison.ratio.before, 1000);
  EXPECT_EQ(report.conflicts.at(0).commit, "a");
  EXPECT_EQ(find_changes(store, {}).at(0).ratio.before, 1000);
  EXPECT_EQ(find_conflicts(store, {}).at(0).sides.size(), 2);
  EXPECT_EQ(compare_revisions(store, at("a"), at("b")).at(0).ratio.before, 1000);
}

TEST_F(Gate, FindsWhatIsMissingBehindABaselineThatWasCutShort) {
  const auto both = [&](const std::string& hash) {
    sized(hash, 1000);
    add({.benchmark = "Other", .measurements = {size_of(1000)}});
  };
  const auto missing = [&](const std::string& hash, std::set<JobName> expected = {}) {
    return find_missing(store, at(hash), std::nullopt, {}, std::move(expected)).size();
  };
  both("a");
  sized("b", 1000);
  sized("c", 1000);
  EXPECT_EQ(missing("b"), 1);
  EXPECT_EQ(missing("c"), 0);
  EXPECT_EQ(missing("c", {{"Other", "d8"}}), 1);
  add({.benchmark = "Other", .status = Status::kUnsupported});
  EXPECT_EQ(missing("c"), 1);
  add({.benchmark = "Other", .status = Status::kFailed});
  EXPECT_EQ(missing("c"), 0);
}

TEST_F(Gate, DoesNotMissTheBenchmarksOfAnotherMachine) {
  sized("a", 1000);
  add({.benchmark = "OnMac", .measurements = {size_of(5)}}, {.machine = "mac"});
  sized("b", 1000);
  EXPECT_TRUE(find_missing(store, at("b"), std::nullopt, {}).empty());
}

TEST_F(Gate, ABudgetCoversTheSameBytesInOtherSizesAndNoOthers) {
  const auto app = [&](const std::string& hash, double units, double dex, double output) {
    commit(hash, hash == "a" ? std::vector<std::string>() : std::vector<std::string>{"a"});
    add({.measurements = {{"instruction_size", "code units", history::Better::kLower, {units}},
                          size_of(dex),
                          size_of(output, "output_size")}});
  };
  const auto regressed = [&](const std::string& hash, const std::vector<std::string>& budgets) {
    Policy policy;
    for (const std::string& budget : budgets) policy.budgets.push_back(parse_budget(budget));
    std::string metrics;
    for (const Finding& finding : check(hash, policy).findings) {
      if (fails(finding.verdict)) metrics += finding.comparison.series.metric + " ";
    }
    return metrics;
  };
  app("a", 10'000, 100'000, 150'000);
  app("code", 10'200, 100'400, 150'400);
  app("code and asset", 10'200, 100'400, 151'000);
  EXPECT_EQ(regressed("code", {"dex_size=0.5%"}), "");
  EXPECT_EQ(regressed("code", {"output_size=400"}), "");
  EXPECT_EQ(regressed("code", {"instruction_size=2%"}), "");
  EXPECT_EQ(regressed("code", {"dex_size=0.3%"}), "instruction_size dex_size output_size ");
  EXPECT_EQ(regressed("code", {"dex_size=0.5%", "instruction_size=1%"}), "instruction_size ");
  EXPECT_EQ(regressed("code and asset", {"dex_size=0.5%"}), "output_size ");
}

TEST_F(Gate, AllowancesAddUpAndLetNothingLargerThrough) {
  timed_commits("c", 20, 100, 0.002);
  commit("slower");
  measure(timed(130, 0));
  const auto passes = [&](const std::vector<double>& fractions) {
    std::vector<Allowance> all;
    for (const double fraction : fractions) {
      all.push_back({.kind = Allowance::Kind::kFraction, .amount = fraction, .note = "Meant"});
    }
    const auto since = [&](const std::string& /*baseline*/) { return all; };
    return judge(store, at("slower"), compare_with_baselines(store, at("slower")), {}, {}, since)
        .passed();
  };
  EXPECT_FALSE(passes({0.14}));
  EXPECT_TRUE(passes({0.28}));
  EXPECT_TRUE(passes({0.14, 0.14}));
}

TEST_F(Gate, JudgesADirtyTreeAgainstItsOwnCommit) {
  sized("a", 2000);
  sized("b", 1000);
  measure(size_of(1100), {.dirty = true});
  EXPECT_EQ(baseline("b", true), "b");
  EXPECT_TRUE(check("b").passed());
  GateReport report = check("b", {}, true);
  EXPECT_FALSE(report.passed());
  EXPECT_THROW(accept_regressions(store, report, "No", 1), Error);
}

TEST_F(Gate, JudgesTheLatestRunOfACommit) {
  timed_commits("c", 10, 100, 0.005);
  commit("head");
  measure(timed(150));
  EXPECT_EQ(verdict("head"), "regressed");
  measure(timed(100));
  EXPECT_EQ(verdict("head"), "unchanged");
}

TEST_F(Gate, BlamesOnlyTheCommitThatRegressed) {
  timed_commits("before", 20, 100, 0.005);
  timed_commits("after", 8, 110, 0.005);
  EXPECT_EQ(verdict("after0"), "regressed");
  for (int i = 1; i < 8; ++i) EXPECT_TRUE(check("after" + std::to_string(i)).passed()) << i;
}

TEST_F(Gate, AllowsForEachSeriesOwnNoise) {
  timed_commits("steady", 30, 100, 0.003);
  commit("small");
  measure(timed(105, 0));
  EXPECT_EQ(verdict("small"), "regressed");

  timed_commits("unsteady", 50, 100, 0.06);
  commit("large");
  measure(timed(110, 0));
  EXPECT_TRUE(check("large").passed());
}

TEST_F(Gate, AllowsForTheNumberOfSeries) {
  commit("a");
  const auto finding = [&](size_t others) {
    const history::Point point{.commit = "a"};
    std::vector<Comparison> comparisons(others + 1, {.before = point});
    comparisons[0].ratio = ratio_of(Estimate::exact(100), Estimate{110, 3.5, 1000});
    return judge(store, at("a"), comparisons, {}, {}).findings[0].verdict;
  };
  EXPECT_EQ(finding(0), Verdict::kRegressed);
  EXPECT_EQ(finding(50), Verdict::kUnclear);
}

TEST_F(Gate, IsCalibratedWhereRunsDifferByTwoPercent) {
  const history::Series series{.metric = "wall_time", .unit = "ns"};
  const auto run = [&](double level) {
    return history::Point{.samples = timed(level, 0.02).samples};
  };
  int false_alarms = 0;
  int caught = 0;
  for (int trial = 0; trial < 500; ++trial) {
    std::vector<history::Point> earlier;
    while (earlier.size() < 30) earlier.push_back(run(100));
    const auto alarms = [&](double level) {
      const Ratio ratio = compare_points(series, earlier, run(level), 10).ratio;
      return ratio.value > 1 && ratio.p_value / 2 < kFalseAlarmRate ? 1 : 0;
    };
    false_alarms += alarms(100);
    caught += alarms(110);
  }
  EXPECT_LE(false_alarms, 6);
  EXPECT_GE(caught, 465);
}

TEST_F(Gate, AnAcceptedChangeBecomesTheBaseline) {
  sized("main", 1000);
  sized("pr1", 1100, {.line = Line::kBranch});
  sized("pr2", 1100, {.line = Line::kBranch});
  sized("pr3", 1200, {.line = Line::kBranch});
  EXPECT_EQ(verdict("pr2"), "regressed");

  GateReport report = check("pr1");
  EXPECT_EQ(accept_regressions(store, report, "Records", 1), 1);
  EXPECT_TRUE(report.passed());
  EXPECT_EQ(verdict("pr1"), "accepted");
  EXPECT_EQ(check("pr1").findings[0].note, "Records");
  EXPECT_TRUE(check("pr1").passed());
  EXPECT_EQ(verdict("pr2"), "unchanged");
  EXPECT_EQ(verdict("pr3"), "regressed");

  commit("other", {"main"});
  measure(size_of(1100), {.line = Line::kBranch});
  EXPECT_EQ(verdict("other"), "regressed");
}

TEST_F(Gate, KeepsBudgetsAndLimits) {
  sized("a", 102'400);
  sized("b", 104'448);
  const auto with = [&](const char* budget) {
    return verdict("b", {.budgets = {parse_budget("dex_size=50%"), parse_budget(budget)}});
  };
  EXPECT_EQ(with("dex_size=2%"), "within budget");
  EXPECT_EQ(with("App/dex_size=1.9%"), "regressed");
  EXPECT_EQ(with("*_size=2KiB"), "within budget");
  EXPECT_EQ(with("dex_size=2047"), "regressed");
  EXPECT_EQ(verdict("a", {.limits = {parse_limit("dex_size=100 KiB")}}), "no baseline");
  EXPECT_EQ(verdict("a", {.limits = {parse_limit("dex_size=100kB")}}), "over limit");

  EXPECT_THAT([&] { with("dexsize=1%"); }, ThrowsMessage<Error>(HasSubstr("fits none")));
  EXPECT_THAT([&] { with("dex_size=1ms"); }, ThrowsMessage<Error>(HasSubstr("fits none")));
  for (const char* bad : {"dex_size", "=1%", "dex_size=", "dex_size=-1%", "dex_size=1,5%"}) {
    EXPECT_THROW(parse_budget(bad), Error) << bad;
  }
  EXPECT_THROW(parse_limit("dex_size=1%"), Error);
}

TEST_F(Gate, FailsWhenThroughputDrops) {
  for (const auto& [hash, level] : {std::pair{"a", 100}, {"b", 80}, {"c", 120}}) {
    commit(hash);
    measure({"score", "ops/s", history::Better::kHigher, noise.around(level, 0.01, 10)});
  }
  EXPECT_EQ(verdict("b"), "regressed");
  EXPECT_EQ(verdict("c"), "improved");
}

TEST_F(Gate, FailsWhileABenchmarkFails) {
  commit("a");
  add({.benchmark = "Shrink", .status = Status::kUnsupported});
  EXPECT_TRUE(check("a").passed());
  add({.status = Status::kTimedOut, .message = "after 60 s"});
  EXPECT_EQ(check("a").failures.at(0).message, "after 60 s");
  EXPECT_FALSE(check("a").passed());
  add({.benchmark = "AppDex", .parent = "App", .measurements = {size_of(1)}});
  EXPECT_TRUE(check("a").passed());
}

TEST_F(Gate, EnforcesEveryLimitThatFits) {
  sized("a", 2000);
  EXPECT_EQ(verdict("a", {.limits = {parse_limit("dex_size=1kB"), parse_limit("*_size=1MB")}}),
            "over limit");
}

TEST_F(Gate, RefusesAnAmountThatCouldBeMisread) {
  commit("a");
  add({.measurements = {
           size_of(1000), time_of({1, 2}), {"score", "", history::Better::kLower, {2}}}});
  const auto limited = [&](const char* text) {
    return check("a", {.limits = {parse_limit(text)}});
  };
  EXPECT_THAT([&] { limited("dex_size=2.000"); }, ThrowsMessage<Error>(HasSubstr("whole numbers")));
  EXPECT_THAT([&] { limited("wall_time=5"); }, ThrowsMessage<Error>(HasSubstr("needs a unit")));
  EXPECT_TRUE(limited("score=2.5").passed());
  EXPECT_TRUE(limited("dex_size=1 KB").passed());
}

TEST_F(Gate, TakesImportedRatesAndMemoryForNoisy) {
  const std::vector<history::Point> earlier = {{.samples = {1000}}};
  const auto is_exact = [&](const history::Series& series) {
    return compare_points(series, earlier, {.samples = {1003}}).exact;
  };
  EXPECT_TRUE(is_exact({.benchmark = "APK", .metric = "size", .unit = "bytes"}));
  EXPECT_FALSE(is_exact({.benchmark = "Memory Used", .metric = "size", .unit = "bytes"}));
  EXPECT_FALSE(is_exact({.metric = "memoryHeapSizeMaxKb", .unit = "bytes"}));
  EXPECT_EQ(kind_of({.metric = "throughput", .unit = "bytes/s"}), SeriesKind::kNoisy);
}

}  // namespace
}  // namespace dexlab::analysis
