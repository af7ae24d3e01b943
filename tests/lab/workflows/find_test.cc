// detect, explain and bisect, from the command line.
#include <nlohmann/json.hpp>

#include "project.h"
#include "support/files/files.h"

namespace dexlab::testing {
namespace {

using Json = nlohmann::json;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;

class Find : public Project {
 protected:
  std::string idle_commits(int count) {
    std::string last;
    for (int i = 0; i < count; ++i) last = commit("Nothing " + std::to_string(i));
    return last;
  }

  /// A DEX file of empty classes.
  static std::string dex_with(const std::vector<std::string>& classes) {
    const TempDir sources;
    for (const std::string& name : classes) {
      sources.write(name + ".smali", ".class public L" + name + ";\n.super Ljava/lang/Object;\n");
    }
    output_of({"smali", "assemble", "-o", sources / "classes.dex", sources.path()});
    return read_file(sources / "classes.dex");
  }
};

TEST_F(Find, SweepDetectAndExplainNameTheCommitsThePhaseAndTheClass) {
  commit("Emit DEX", "out/classes.dex", dex_with({"app/Main"}));
  idle_commits(3);
  const std::string slow = commit("Slow down", "codes", "68\n");
  idle_commits(2);
  const std::string big =
      commit("Add a class", "out/classes.dex", dex_with({"app/Main", "lib/Extra"}));
  idle_commits(2);
  must({"sweep", first + "..main"});

  std::map<std::string, std::string> commits;
  for (const Json& change : json({"detect"})) {
    EXPECT_TRUE(commits.emplace(change["metric"], change["commit"]).second) << change;
    EXPECT_EQ(change["direction"], "regression");
  }
  EXPECT_EQ(commits,
            (decltype(commits){
                {"wall_time", slow}, {"cpu_time", slow}, {"dex_size", big}, {"output_size", big}}));

  const Json phase = json({"explain", slow})["benchmarks"][0]["phases"][0];
  EXPECT_EQ(phase["path"], Json({"Write", "Write codes"}));
  EXPECT_NEAR(phase["effect"], 20e6, 1e6);
  const Json sizes = json({"explain", big})["benchmarks"][0];
  EXPECT_EQ(sizes["classes"][0]["name"], "lib.Extra");
  EXPECT_EQ(sizes["packages"][0]["name"], "lib");
  EXPECT_EQ(sizes["sections"][0]["name"], "ClassDefs");

  EXPECT_THAT(dexlab({"detect"}).out,
              ContainsRegex("Add a class\n +App +[a-z]+_size .* regression"));
  EXPECT_THAT(dexlab({"explain", "HEAD~6..HEAD"}).out,
              ContainsRegex("Write > Write codes .*\\+(19|20)\\.. ms(.|\n)*lib.Extra .* added"));
  EXPECT_THAT(dexlab({"check", big}).out, HasSubstr("App dex_size: lib.Extra +"));
}

TEST_F(Find, BisectNarrowsARangeThatDetectFound) {
  idle_commits(4);
  const std::string big = commit("Grow", "out/more", std::string(500, 'y'));
  idle_commits(10);
  must({"sweep", "main", "--every", "15"});
  EXPECT_THAT(dexlab({"detect"}).out, HasSubstr("14 of them unmeasured"));

  const Json found = json({"bisect"});
  EXPECT_EQ(found["commit"], big);
  EXPECT_EQ(found["metric"], "output_size");
  EXPECT_LE(found["probes"], 4);
  EXPECT_EQ(json({"detect"})[0]["suspects"], Json::array({big}));
  EXPECT_THAT(dexlab({"bisect"}).err, HasSubstr("needs narrowing"));
}

TEST_F(Find, BisectFindsASlowdownPastACommitThatDoesNotBuild) {
  idle_commits(2);
  commit("Break", "broken");
  git({"rm", "--quiet", "broken"});
  const std::string mended = commit("Mend");
  const std::string slow = commit("Slow down", "read", "60\n");
  idle_commits(1);

  const Json found = json({"bisect", first + "..main"});
  EXPECT_EQ(found["metric"], "wall_time");
  EXPECT_EQ(found["commit"], slow);
  EXPECT_EQ(found["previous"], mended);
  EXPECT_NEAR(found["step"]["ratio"], 1.1, 0.02);
  EXPECT_EQ(json({"explain", slow})["benchmarks"][0]["phases"][0]["name"], "Read");
  EXPECT_EQ(git({"status", "--porcelain"}), "");
  EXPECT_THAT(output_of({"git", "-C", folder.path(), "worktree", "list"}),
              ::testing::Not(HasSubstr("detached")));
}

TEST_F(Find, BisectListsEverySuspectItCouldNotMeasure) {
  folder.write("broken", "");
  const std::string broken = commit("Break and grow", "out/more", std::string(500, 'y'));
  git({"rm", "--quiet", "broken"});
  const std::string mended = commit("Mend");
  const Json found = json({"bisect", first + ".."});
  EXPECT_EQ(found["commit"], nullptr);
  EXPECT_EQ(found["suspects"], Json({broken, mended}));
}

TEST_F(Find, BisectBlamesNobodyWhenTheEndsAreAlike) {
  idle_commits(2);
  const RunResult result = dexlab({"bisect", first + "..main", "--rounds", "8"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, HasSubstr("do not clearly differ"));
  EXPECT_THAT(dexlab({"bisect", "main.." + first}).err, HasSubstr("must be an ancestor"));
  EXPECT_THAT(dexlab({"bisect", "main"}).err, HasSubstr("OLD..NEW"));
}

TEST_F(Find, DetectReadsATable) {
  folder.write("a table.csv", "Scores\r\nrev;score\r\na;1,5\r\nb;1,5\r\nc;\r\nd;1,2\r\ne;1,2\r\n");
  const Json steps = json({"detect", "a table.csv", "--higher-is-better", "score"});
  ASSERT_EQ(steps.size(), 1);
  EXPECT_EQ(steps[0]["series"], "score");
  EXPECT_EQ(steps[0]["index"], 3);
  EXPECT_EQ(steps[0]["label"], "d");
  EXPECT_EQ(steps[0]["direction"], "regression");
  EXPECT_EQ(json({"detect", "a table.csv", "--floor", "25%"}), Json::array());
  EXPECT_EQ(dexlab({"detect", "absent.csv"}).status, 2);
}

TEST(Detect, MeetsItsTargetOnRealNoise) {
  SKIP_WITHOUT_SHARED_DATA();
  double f1 = 0;
  double false_alarms = 0;
  for (const char* seed : {"1", "2", "3"}) {
    std::istringstream score(
        output_of({"python3", shared_data("../tools/score_detection.py"), "--seed", seed, "--",
                   program_path("dexlab"), "detect", "--json"}));
    std::string name;
    for (double value = 0; score >> name >> value;) {
      if (name == "F1") f1 += value / 3;
      if (name == "false_alarms_per_1000") false_alarms += value / 3;
    }
  }
  EXPECT_GE(f1, 0.92);
  EXPECT_LE(false_alarms, 0.3);
}

TEST_F(Find, BisectTakesAPatternForThisMachineOnly) {
  commit("Grow", "out/more", std::string(500, 'y'));
  EXPECT_NE(json({"bisect", first + "..", "--machine", "*"})["machine"], "*");
  EXPECT_THAT(dexlab({"bisect", first + "..", "--machine", "Elsewhere*"}).err,
              HasSubstr("measures on this machine"));
}

TEST_F(Find, BisectsRoundsFollowTheCommandLine) {
  idle_commits(1);
  dexlab({"bisect", first + "..", "--rounds", "2", "--iterations", "3", "--warmups", "1"});
  // For each end: the stored run, 1 + 3; then the rounds, 1 + 3 and 3.
  EXPECT_EQ(read_file(folder / ".git/count"), "22\n");
}

}  // namespace
}  // namespace dexlab::testing
