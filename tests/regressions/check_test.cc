// The gate, from the command line.
#include <nlohmann/json.hpp>

#include "project.h"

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

TEST_F(Check, KeepsUsersTextAsTextInMarkdown) {
  commit("<b>@all</b> `x`", "out/more", std::string(100, 'y'));
  must({"run"});
  const std::string text = dexlab({"check", "--markdown", "--accept", "a|b\n# c"}).out;
  EXPECT_THAT(text, HasSubstr(" <b>@all</b> `x` `` against `"));
  EXPECT_THAT(text, HasSubstr("| +1.00% | +100 B | accepted `a\\|b # c` |\n"));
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

}  // namespace
}  // namespace dexlab::testing
