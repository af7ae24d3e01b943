// The gate, from the command line.
#include <nlohmann/json.hpp>

#include "project.h"
#include "support/files/files.h"

namespace dexlab::testing {
namespace {

using Json = nlohmann::json;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

class Check : public Project {
 protected:
  Check() {
    must({"run"});
    git({"switch", "--quiet", "--create", "feature"});
  }

  void run_on_machine_slower_by(const std::string& percent) const {
    output_of({program_path("dexlab"), "run"},
              {.directory = folder.path(), .environment = {"SLOWDOWN=" + percent}});
  }
};

TEST_F(Check, SaysWhenThereIsNoBaseline) {
  const RunResult result = dexlab({"check"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, HasSubstr("No baseline, so nothing was compared"));
  EXPECT_EQ(json({"check", "--require-baseline"}, 1)["baseline"], nullptr);
  EXPECT_THAT(dexlab({"check", "--require-baseline", "--markdown"}).out,
              HasSubstr("dexlab: Failed"));

  commit("Elsewhere");
  must({"run", "--machine", "laptop"});
  EXPECT_THAT(dexlab({"check"}).out, HasSubstr("DEXLAB_MACHINE"));
}

TEST_F(Check, PassesAnUnchangedProgramAndFailsASlowerOne) {
  commit("Nothing");
  EXPECT_THAT(dexlab({"check"}).err, HasSubstr("has no runs of HEAD"));
  must({"run"});
  EXPECT_EQ(json({"check"})["baseline"], first);

  commit("Slow down", "codes", "58\n");
  must({"run"});
  const RunResult result = dexlab({"check"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, ContainsRegex("App +wall_time .* regressed"));
  EXPECT_THAT(result.out, HasSubstr("App wall_time: Write > Write codes +"));
  EXPECT_EQ(dexlab({"check", "--budget", "*_time=15%"}).status, 0);
  EXPECT_EQ(dexlab({"check", "--baseline", "HEAD~"}).status, 1);
  EXPECT_EQ(dexlab({"check", "HEAD~"}).status, 0);
}

TEST_F(Check, FollowsABenchmarkThatWasRenamedInTheSuiteAndTheHistory) {
  git({"switch", "--quiet", "main"});
  const std::string base = commit("Grow on main", "out/data", std::string(11'000, 'x'));
  git({"switch", "--quiet", "--create", "renamed"});
  std::string suite = read_file(folder / "dexlab.toml");
  commit("Rename", "dexlab.toml", suite.replace(suite.find("App"), 3, "Shop"));
  must({"history", "rename", "benchmark", "App", "Shop", "--yes"});
  must({"run"});
  EXPECT_EQ(json({"check"})["baseline"], base);
  EXPECT_THAT(dexlab({"history", "list"}).out, Not(HasSubstr("App")));
}

TEST_F(Check, SaysThatAFigureOverALimitCannotBeAccepted) {
  commit("Nothing");
  must({"run"});
  const RunResult result = dexlab({"check", "--limit", "output_size=1kB", "--accept", "Why"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("over a limit cannot be accepted"));
}

TEST_F(Check, JudgesUncommittedChanges) {
  folder.write("out/data", std::string(10'100, 'x'));
  must({"run"});
  const Json report = json({"check"}, 1);
  EXPECT_EQ(report["dirty"], true);
  EXPECT_EQ(report["findings"][0]["metric"], "output_size");
}

TEST_F(Check, AcceptsAChangeWithANote) {
  commit("Grow", "out/more", std::string(100, 'y'));
  must({"run"});
  EXPECT_EQ(dexlab({"check"}).status, 1);
  EXPECT_EQ(dexlab({"check", "--accept", " "}).status, 2);
  EXPECT_THAT(dexlab({"check", "--accept", "Needed"}).out, ContainsRegex("accepted +Needed"));
  EXPECT_EQ(dexlab({"check"}).status, 0);
  commit("Later");
  must({"run"});
  EXPECT_EQ(dexlab({"check"}).status, 0);
}

TEST_F(Check, MeasuringInTurnsSeesThroughADriftingMachine) {
  commit("Nothing");
  run_on_machine_slower_by("30");
  EXPECT_EQ(dexlab({"check", "--no-measure"}).status, 1);
  EXPECT_EQ(dexlab({"check"}).status, 0);

  commit("Slow down", "codes", "58\n");
  run_on_machine_slower_by("-9");
  EXPECT_EQ(dexlab({"check"}).status, 0);
  const Json finding = json({"check", "--measure"}, 1)["findings"][0];
  EXPECT_NEAR(finding["ratio"], 1.1, 0.02);
  EXPECT_GE(finding["rounds"], 8);
}

TEST_F(Check, KeepsALastingSlowdownOfAProgramThatTheSuiteDoesNotBuild) {
  commit("No build", "dexlab.toml", "[benchmark.App]\ncommand = ['sh', 'compile.sh']\n");
  run_on_machine_slower_by("30");
  const RunResult lasting = run({program_path("dexlab"), "check"},
                                {.directory = folder.path(), .environment = {"SLOWDOWN=30"}});
  EXPECT_EQ(lasting.status, 1) << lasting;
  const RunResult measured = run({program_path("dexlab"), "check", "--measure"},
                                 {.directory = folder.path(), .environment = {"SLOWDOWN=30"}});
  EXPECT_EQ(measured.status, 1) << measured;
  EXPECT_EQ(dexlab({"check"}).status, 0);
}

TEST_F(Check, MeasuresByItselfWhereTheHistoryIsTooNoisy) {
  git({"switch", "--quiet", "main"});
  for (const char* slowdown : {"20", "0", "25", "5", "15"}) {
    commit("Nothing");
    run_on_machine_slower_by(slowdown);
  }
  commit("Slow down", "codes", "58\n");
  must({"run"});
  EXPECT_EQ(json({"check", "--no-measure"})["findings"][0]["rounds"], 0);
  EXPECT_NEAR(json({"check"}, 1)["findings"][0]["ratio"], 1.1, 0.02);

  folder.write("other.toml", "build = 'false'\n[benchmark.App]\ncommand = 'true'\n");
  const RunResult unbuilt = dexlab({"check", "--suite", "other.toml"});
  EXPECT_EQ(unbuilt.status, 0);
  EXPECT_THAT(unbuilt.err, HasSubstr("judging the stored runs instead"));
}

TEST_F(Check, MeasuresABaselineThatTheHistoryLacks) {
  commit("Unmeasured", "out/more", std::string(500, 'y'));
  commit("Grow", "out/more", std::string(605, 'y'));
  must({"run"});
  const Json finding = json({"check", "--measure", "--baseline", "HEAD~"}, 1)["findings"][0];
  EXPECT_EQ(finding["metric"], "output_size");
  EXPECT_NEAR(finding["percent"], 1, 1e-9);
}

TEST_F(Check, FailsABrokenBuild) {
  commit("Break", "broken");
  dexlab({"run"});
  EXPECT_EQ(json({"check"}, 1)["failures"][0]["status"], "build failed");
}

TEST_F(Check, MarkdownGivesOnlyTheStatusOfAFailure) {
  commit("Leak", "dexlab.toml",
         "[benchmark.Leak]\ncommand = ['sh', '-c', 'echo token-$((6*7)) >&2; false']\n");
  dexlab({"run"});
  EXPECT_THAT(dexlab({"check"}).out, HasSubstr("token-42"));
  const std::string text = dexlab({"check", "--markdown"}).out;
  EXPECT_THAT(text, HasSubstr("**failed**"));
  EXPECT_THAT(text, Not(HasSubstr("token-")));
}

TEST_F(Check, KeepsUsersTextAsTextInMarkdown) {
  commit("<b>@all</b> `x`", "out/more", std::string(100, 'y'));
  must({"run"});
  const std::string text = dexlab({"check", "--markdown", "--accept", "a|b\n# c"}).out;
  EXPECT_THAT(text, HasSubstr(" <b>@all</b> `x` `` against `"));
  EXPECT_THAT(text, HasSubstr("| +1.00% (+100 B) | accepted `a\\|b # c` |\n"));
  EXPECT_THAT(text, Not(HasSubstr("\n# c")));
}

TEST_F(Check, RefusesNamesThatMatchNothing) {
  for (const auto& [option, value] : {std::pair{"--benchmark", "Ap"},
                                      {"--metric", "time"},
                                      {"--budget", "walltime=1%"},
                                      {"--baseline", "nowhere"}}) {
    const RunResult result = dexlab({"check", option, value});
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr(value));
  }
}

TEST_F(Check, ReportsWhatFailsWhileMeasuring) {
  commit("Nothing");
  must({"run"});
  folder.write("unbuilt.toml", "build = 'false'\nbenchmark.App.command = 'true'");
  folder.write("failing.toml", "benchmark.App.command = 'false'");
  EXPECT_EQ(json({"check", "--measure", "--suite", "unbuilt.toml"}, 1)["failures"][0]["status"],
            "build failed");
  EXPECT_EQ(json({"check", "--measure", "--suite", "failing.toml"}, 1)["failures"][0]["status"],
            "failed");
}

TEST_F(Check, DoesNotMeasureOtherFilesForUncommittedChanges) {
  commit("Unmeasured");
  folder.write("codes", "58\n");
  must({"run"});
  commit("Later", "codes", "48\n");
  EXPECT_THAT(dexlab({"check", "--measure", "HEAD~"}).out, HasSubstr("no longer has"));
  EXPECT_EQ(dexlab({"check", "HEAD~"}).status, 1);
}

TEST_F(Check, DoesNotJudgeAFailedYardstick) {
  commit("Yardstick", "dexlab.toml", "benchmark.Other = {command = 'true', yardstick = 'false'}");
  EXPECT_EQ(dexlab({"run"}).status, 1);
  EXPECT_EQ(json({"check", "--benchmark", "Other"})["failures"], Json::array());
}

TEST_F(Check, ASweepMakesABaselineOfACommitThatReachedTheMainBranch) {
  const std::string merged = commit("Feature");
  must({"run"});
  git({"branch", "--force", "main", merged});
  must({"sweep", "main"});
  EXPECT_THAT(dexlab({"sweep", "main"}).err, HasSubstr("has 2 commits already"));
  commit("Next");
  must({"run"});
  EXPECT_EQ(json({"check", "--no-measure"})["baseline"], merged);
}

TEST_F(Check, FindsTheMainBranchOrSaysThatItCannot) {
  const auto run_with = [&](const std::string& line) {
    folder.write(".dexlab/other.toml", line + "\nbenchmark.Other.command = 'true'");
    return dexlab({"run", ".dexlab/other.toml"}).err;
  };
  EXPECT_THAT(run_with("main_branch = 'mian'"), HasSubstr("did you mean 'main'?"));
  git({"branch", "--move", "main", "trunk"});
  EXPECT_THAT(run_with(""), HasSubstr("every commit counts as the main line"));

  const std::string pushed = commit("Pushed");
  git({"update-ref", "refs/remotes/origin/main", pushed});
  EXPECT_THAT(run_with("main_branch = 'origin/main'"), Not(HasSubstr("warning")));
  commit("Next");
  run_with("main_branch = 'origin/main'");
  EXPECT_THAT(dexlab({"check", "--no-measure"}).out, HasSubstr("against " + pushed.substr(0, 10)));
}

TEST_F(Check, SaysWhenTheToolchainChangedToo) {
  constexpr const char* kWriteOutput = R"(
    for word; do [ "$last" != --output ] || touch "$word/file"; last=$word; done)";
  folder.write("app.jar", "");
  folder.write("other.toml",
               "toolchain.d8.command = ['sh', 'd8.sh']\nbenchmark.Jar.program = 'app.jar'");
  for (const std::string version : {"8.1", "8.2"}) {
    commit("Upgrade", "d8.sh", "echo D8 " + version + kWriteOutput);
    must({"run", "other.toml", "--main"});
  }
  const std::string sentence = "The toolchain d8 changed too, from D8 8.1 to D8 8.2.";
  EXPECT_THAT(dexlab({"check", "--no-measure"}).out, HasSubstr(sentence));
  EXPECT_THAT(dexlab({"explain"}).out, HasSubstr(sentence));
}

TEST_F(Check, PhasesOnTheCommandLineOverrideTheSuite) {
  folder.write("timings", "Recorded timings:\nCompile: 100ms\n  - (60%) Parse: 60ms\n");
  folder.write("other.toml", "phases = false\nbenchmark.Other.command = 'cat timings'");
  EXPECT_THAT(dexlab({"run", "other.toml", "--phases"}).out, HasSubstr("Parse"));
}

}  // namespace
}  // namespace dexlab::testing
