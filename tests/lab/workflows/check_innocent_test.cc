// The gate blames a commit for its own change alone, and remembers what was accepted.
#include <nlohmann/json.hpp>

#include "project.h"
#include "support/files/files.h"

namespace dexlab::testing {
namespace {

using Json = nlohmann::json;
using ::testing::HasSubstr;

class Innocent : public Project {
 protected:
  Innocent() { must({"run"}); }

  void branch(const std::string& name = "feature") const {
    git({"switch", "--quiet", "--create", name, "main"});
  }

  std::string grow(const std::string& file, size_t bytes) {
    return commit("Grow", "out/" + file, std::string(bytes, 'y'));
  }

  std::string add_to_suite(const std::string& text) {
    return commit("Change the suite", "dexlab.toml", read_file(folder / "dexlab.toml") + text);
  }

  void lose_history() const { std::filesystem::remove_all(folder / ".dexlab"); }

  Json run_and_check(int status) const {
    must({"run"});
    return json({"check"}, status);
  }
};

TEST_F(Innocent, TheMergeBaseIsMeasuredIfTheHistoryLacksIt) {
  folder.write("codes", "68\n");
  const std::string base = grow("more", 500);
  branch();
  commit("Only words", "README", "Words");
  must({"run"});
  EXPECT_THAT(dexlab({"check", "--no-measure"}).out, HasSubstr("may come from the main branch"));
  EXPECT_EQ(json({"check"})["baseline"], base);
  EXPECT_EQ(json({"check", "--no-measure"})["baseline"], base);
}

TEST_F(Innocent, AnUnrecordedGainOfTheMainBranchHidesNoGrowth) {
  grow("data", 5000);
  branch();
  grow("data", 6000);
  EXPECT_EQ(run_and_check(1)["findings"][0]["before"], 5000);
}

TEST_F(Innocent, TheMergeBaseIsMeasuredWithoutABuildToo) {
  commit("No build", "dexlab.toml", "benchmark.App.command = ['sh', 'compile.sh']\n");
  must({"run"});
  const std::string base = grow("more", 500);
  branch();
  commit("Only words", "README", "Words");
  EXPECT_EQ(run_and_check(0)["baseline"], base);
}

TEST_F(Innocent, AChangeMayRepairTheMainBranch) {
  commit("Break", "broken");
  branch();
  git({"rm", "--quiet", "broken"});
  commit("Repair");
  must({"run"});
  EXPECT_EQ(json({"check", "--measure"})["baseline"], first);
}

TEST_F(Innocent, AnUntrackedFileIsNotHeldAgainstABaselineFromAWorktree) {
  commit("Not recorded");
  branch();
  commit("Nothing");
  folder.write("out/local settings", std::string(500, 'y'));
  EXPECT_EQ(run_and_check(0)["conflicts"].size(), 1);
}

TEST_F(Innocent, EachCommitIsBuiltWithItsOwnSuite) {
  folder.write("build.sh", "true\n");
  const std::string base = commit(
      "Script", "dexlab.toml", "build = 'sh build.sh'\nbenchmark.App.command = 'sh compile.sh'\n");
  branch();
  git({"mv", "build.sh", "make.sh"});
  git({"mv", "compile.sh", "go.sh"});
  commit("Move", "dexlab.toml", "build = 'sh make.sh'\nbenchmark.App.command = 'sh go.sh'\n");
  must({"run"});
  const Json report = json({"check", "--measure", "--metric", "wall_time"});
  EXPECT_EQ(report["baseline"], base);
  EXPECT_GE(report["findings"][0]["rounds"], 8);
}

TEST_F(Innocent, TheSuiteItselfMayMove) {
  const std::string base = commit("Not recorded");
  branch();
  git({"mv", "dexlab.toml", "speed.toml"});
  git({"mv", "compile.sh", "compilf.sh"});
  std::string suite = read_file(folder / "speed.toml");
  commit("Move", "speed.toml", suite.replace(suite.find("compile"), 7, "compilf"));
  must({"run", "speed.toml"});
  EXPECT_EQ(json({"check", "--measure", "--suite", "speed.toml"})["baseline"], base);
}

TEST_F(Innocent, TheSuiteHoldsBudgetsLimitsAndSizeOnly) {
  branch();
  folder.write("codes", "68\n");
  grow("more", 100);
  add_to_suite("[check]\nsize_only = true\nbudgets = ['output_size=1%']\n");
  EXPECT_EQ(run_and_check(0)["findings"].size(), 1);
  EXPECT_EQ(dexlab({"check", "--budget", "output_size=99"}).status, 1);
  EXPECT_EQ(json({"check", "--metric", "wall_time"}, 1)["findings"][0]["verdict"], "regressed");

  add_to_suite("limits = ['output_size=10kB']\n");
  EXPECT_EQ(run_and_check(1)["findings"][0]["verdict"], "over limit");
  add_to_suite("limit = 1\n");
  EXPECT_THAT(dexlab({"check"}).err, HasSubstr("did you mean 'limits'?"));
}

TEST_F(Innocent, AMappingAndItsReportsAreNoOutput) {
  branch();
  folder.write("out/seeds.txt", std::string(500, 's'));
  commit("Shrink", "out/mapping.txt", "com.example.Main -> a:\n");
  must({"run"});
  EXPECT_EQ(json({"check", "--size-only"})["findings"][0]["after"], 10'000);
}

TEST_F(Innocent, AnAcceptanceOutlivesARebaseASquashAndTheHistory) {
  branch();
  grow("more", 500);
  run_and_check(1);
  const std::string file = json({"check", "--accept", "Worth it"})["acceptance"];
  EXPECT_THAT(read_file(folder / file), HasSubstr("[accept.App.command]\noutput_size = \"500\""));
  commit("Accept");
  git({"switch", "--quiet", "main"});
  grow("other", 3000);
  git({"rebase", "--quiet", "main", "feature"});
  lose_history();
  EXPECT_EQ(run_and_check(0)["findings"][0]["note"], "Worth it");

  git({"switch", "--quiet", "main"});
  git({"merge", "--quiet", "--squash", "feature"});
  commit("Squashed");
  EXPECT_EQ(run_and_check(0)["findings"][0]["verdict"], "accepted");
  EXPECT_EQ(json({"detect", "--metric", "output_size"}).back()["accepted"], "Worth it");

  branch("next");
  grow("again", 500);
  run_and_check(1);
}

TEST_F(Innocent, AnAcceptanceLetsNoFurtherGrowthThrough) {
  branch();
  grow("more", 500);
  must({"run"});
  must({"check", "--accept", "Worth it"});
  grow("more", 900);
  run_and_check(1);
  lose_history();
  run_and_check(1);
  must({"check", "--accept", "And this"});
  commit("Accept");
  lose_history();
  EXPECT_THAT(run_and_check(0)["findings"][0]["note"].dump(), HasSubstr("And this"));

  grow("more", 1000);
  git({"switch", "--quiet", "main"});
  git({"merge", "--quiet", "--squash", "feature"});
  commit("Squashed");
  run_and_check(1);
}

TEST_F(Innocent, AnAcceptanceInTheHistoryAloneFollowsTheSameChange) {
  branch();
  grow("more", 500);
  must({"run"});
  must({"check", "--accept", "Worth it"});
  std::filesystem::remove_all(folder / "dexlab-accepted");
  git({"switch", "--quiet", "main"});
  commit("Elsewhere", "README", "Words");
  must({"run"});
  git({"merge", "--quiet", "--squash", "feature"});
  git({"commit", "--quiet", "--message", "Squashed"});
  EXPECT_EQ(run_and_check(0)["findings"][0]["note"], "Worth it");
}

TEST_F(Innocent, AnAcceptanceInTheHistoryCoversNoHigherCost) {
  commit("Copy", "compile.sh",
         read_file(folder / "compile.sh") +
             "\nfor i in $(cat copies); do cat data; done > \"$DEXLAB_OUTPUT/copied\"\n");
  commit("Data", "data", "x");
  commit("Once", "copies", "1");
  must({"run"});
  branch();
  commit("More data", "data", std::string(500, 'y'));
  must({"run"});
  must({"check", "--accept", "Worth it"});
  std::filesystem::remove_all(folder / "dexlab-accepted");
  git({"switch", "--quiet", "main"});
  commit("Four times", "copies", "1 2 3 4");
  must({"run"});
  git({"rebase", "--quiet", "main", "feature"});
  run_and_check(1);
}

TEST_F(Innocent, AnAcceptanceIsSpentOnceItsChangeHasLanded) {
  branch();
  grow("more", 500);
  must({"run"});
  must({"check", "--accept", "Worth it"});
  std::filesystem::remove_all(folder / "dexlab-accepted");
  git({"switch", "--quiet", "main"});
  git({"merge", "--quiet", "--squash", "feature"});
  git({"commit", "--quiet", "--message", "Squashed"});
  git({"revert", "--no-edit", "HEAD"});
  must({"run"});
  branch("again");
  commit("Grow again", "out/more", std::string(500, 'y'));
  run_and_check(1);
}

TEST_F(Innocent, RemovingACommitsResultsWithdrawsItsAcceptance) {
  branch();
  const std::string grown = grow("more", 500);
  must({"run"});
  must({"check", "--accept", "A mistake"});
  std::filesystem::remove_all(folder / "dexlab-accepted");
  must({"history", "remove", "--commit", grown, "--yes"});
  run_and_check(1);
}

TEST_F(Innocent, ATimeBudgetRestsWhileTheSuiteJudgesSizesOnly) {
  branch();
  add_to_suite("[check]\nsize_only = true\nbudgets = ['wall_time=5%']\n");
  run_and_check(0);
}

TEST_F(Innocent, AMergeBaseThatDoesNotBuildIsNamed) {
  commit("Break", "broken");
  lose_history();
  branch();
  std::filesystem::remove(folder / "broken");
  commit("Mend");
  must({"run"});
  EXPECT_THAT(dexlab({"check"}).err, HasSubstr("App cannot be compared with the merge base"));
}

TEST_F(Innocent, AnAcceptanceMayBeWrittenByHand) {
  branch();
  grow("more", 500);
  const auto accept = [&](const std::string& amount) {
    commit(
        "Accept", "dexlab-accepted/icons.toml",
        "\xEF\xBB\xBFnote = 'Icons'\r\n[accept.App.command]\r\noutput_size = '" + amount + "'\r\n");
    must({"run"});
    return dexlab({"check"});
  };
  EXPECT_EQ(accept("0.5 KiB").status, 0);
  EXPECT_EQ(accept("4%").status, 1);
  EXPECT_THAT(accept("some").err, HasSubstr("dexlab-accepted/icons.toml:3: "));
}

}  // namespace
}  // namespace dexlab::testing
