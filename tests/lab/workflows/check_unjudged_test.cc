// The gate never passes what it did not judge.
#include <nlohmann/json.hpp>

#include "project.h"

namespace dexlab::testing {
namespace {

using Json = nlohmann::json;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

/// Benchmarks that copy the file of their name. Each first runs the variable DURING_<name>.
std::string suite_of(const std::vector<std::string>& names) {
  std::string suite = "iterations = 3\nwarmups = 0\n[check]\nsize_only = true\n";
  for (const std::string& name : names) {
    suite += "[benchmark." + name + "]\ncommand = 'eval \"$DURING_" + name + "\"; cp " + name +
             " $DEXLAB_OUTPUT'\n";
  }
  return suite;
}

class Unjudged : public Project {
 protected:
  Unjudged() {
    folder.write("A", "a");
    folder.write("B", "b");
    base = commit("Two benchmarks", "dexlab.toml", suite_of({"A", "B"}));
    must({"run"});
    git({"switch", "--quiet", "--create", "feature"});
  }

  RunResult run_with(const std::string& variable) const {
    return run({program_path("dexlab"), "run"},
               {.directory = folder.path(), .environment = {variable}});
  }

  /// A command that does `action` in the second iteration only.
  static std::string once(const std::string& action) {
    return "echo >> $DEXLAB_SCRATCH/n; [ $(wc -l < $DEXLAB_SCRATCH/n) != 2 ] || { " + action +
           "; }";
  }

  std::string base;
};

TEST_F(Unjudged, ARenamedBenchmarkFailsUntilItIsAccepted) {
  folder.write("C", "ten times b");
  commit("Rename", "dexlab.toml", suite_of({"A", "C"}));
  must({"run"});
  const RunResult result = dexlab({"check"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, ContainsRegex("B +output_size +1 B +missing"));
  EXPECT_EQ(json({"check"}, 1)["findings"][0]["after"], nullptr);

  must({"check", "--accept", "B is called C now"});
  must({"check"});
  EXPECT_THAT(dexlab({"check", "--require-baseline"}).out,
              HasSubstr("Failed: 1 accepted, 1 without"));
  must({"check", "--require-baseline", "--accept", "B is called C now"});
  commit("Keep the acceptance");
  std::filesystem::remove_all(folder / ".dexlab");
  must({"run"});
  must({"check", "--require-baseline"});
}

TEST_F(Unjudged, ARemovalOnTheMainBranchIsNotHeldAgainstLaterCommits) {
  git({"switch", "--quiet", "main"});
  commit("Remove", "dexlab.toml", suite_of({"A"}));
  must({"run"});
  EXPECT_EQ(dexlab({"check"}).status, 1);
  commit("Later");
  must({"run"});
  must({"check"});
}

TEST_F(Unjudged, ARunThatWasCutShortFails) {
  commit("Grow", "B", "bbbbbb");
  must({"run", "--benchmark", "A"});
  EXPECT_EQ(json({"check", "--no-measure"}, 1)["findings"][0]["series"], "B/output_size");
  must({"check", "--benchmark", "A"});
}

TEST_F(Unjudged, ANewBenchmarkThatWasNotRunEscapesNoRule) {
  commit("Add", "dexlab.toml", suite_of({"A", "B", "C"}));
  must({"run", "--benchmark", "[AB]"});
  EXPECT_THAT(json({"check", "--limit", "output_size=5"}, 1)["objections"].dump(),
              HasSubstr("C with command, which was not run"));
  EXPECT_EQ(dexlab({"check", "--require-baseline"}).status, 1);
}

TEST_F(Unjudged, ALimitFailsOnceItsMetricIsGone) {
  commit("No output", "dexlab.toml", suite_of({"A"}) + "[benchmark.B]\ncommand = 'true'\n");
  must({"run"});
  EXPECT_EQ(dexlab({"check", "--limit", "output_size=5"}).status, 1);
  must({"check", "--accept", "Nothing to size"});
  EXPECT_THAT(json({"check", "--limit", "B/output_size=5"}, 1)["objections"].dump(),
              HasSubstr("B/output_size=5 was not checked"));
}

TEST_F(Unjudged, ATreeThatWasEditedAfterItsRunFails) {
  folder.write("B", "much larger");
  EXPECT_THAT(json({"check"}, 1)["objections"].dump(), HasSubstr("edited after this run"));
  must({"check", "HEAD"});

  folder.write("B", "c");
  must({"run"});
  must({"check"});
  folder.write("B", "much larger");
  EXPECT_THAT(json({"check"}, 1)["objections"].dump(), HasSubstr("no longer has"));
  must({"run", "--benchmark", "A"});
  EXPECT_EQ(json({"check"}, 1)["findings"][0]["verdict"], "missing");

  folder.write("B", "b");
  EXPECT_EQ(json({"check"})["dirty"], false);
}

TEST_F(Unjudged, ANewMachineNameHidesNoGrowth) {
  git({"switch", "--quiet", "main"});
  const std::string grown = commit("Grow", "B", "bbb");
  must({"run", "--machine", "new"});
  EXPECT_EQ(json({"check", "--machine", "new"}, 1)["findings"][0]["ratio"], 3);
  EXPECT_EQ(json({"detect", "--metric", "output_size"}).at(0)["commit"], grown);
}

TEST_F(Unjudged, CheckAndDetectAgreeOnAConflictAndNameIt) {
  git({"switch", "--quiet", "main"});
  run_with("DURING_B=echo a stray asset > $DEXLAB_OUTPUT/stray");
  commit("Grow", "B", "bbb");
  must({"run"});
  EXPECT_EQ(json({"check"}, 1)["findings"][0]["ratio"], 3);
  EXPECT_EQ(json({"detect", "--metric", "output_size"}).at(0)["ratio"], 3);
  const std::string sentence = "the runs of " + base.substr(0, 10) +
                               " disagree on B output_size, with 1 B in run 1 and 15 B in run 2";
  EXPECT_THAT(dexlab({"check"}).out, HasSubstr(sentence));
  EXPECT_THAT(dexlab({"detect"}).out, HasSubstr(sentence));
  EXPECT_THAT(dexlab({"detect", "--json"}).err, HasSubstr(sentence));
}

TEST_F(Unjudged, AConflictOfTheCommitItselfFailsUntilItIsRunAgain) {
  commit("Nothing");
  must({"run"});
  run_with("DURING_B=echo a stray asset > $DEXLAB_OUTPUT/stray");
  EXPECT_EQ(json({"check", "--accept", "No"}, 1)["findings"][0]["verdict"], "conflict");
  must({"run"});
  EXPECT_EQ(json({"check"})["conflicts"].size(), 1);
}

TEST_F(Unjudged, ARunDuringWhichTheCheckoutChangedIsNoCleanRun) {
  commit("Tenfold", "B", "bbbbbbbbbb");
  git({"switch", "--quiet", "main"});
  for (const char* action :
       {"git switch -q feature", "echo edited > B", "git switch -q feature; git switch -q main",
        "echo edited > B; printf b > B", "echo new > C; git add C"}) {
    const std::string hash = commit("Nothing");
    EXPECT_THAT(run_with("DURING_B=" + once(action)).err, HasSubstr("during the run")) << action;
    git({"switch", "--quiet", "--force", "main"});
    const Json report = json({"check", hash}, 1);
    EXPECT_EQ(report["dirty"], true) << action;
    EXPECT_THAT(report["objections"].dump(), HasSubstr("changed while")) << action;
  }
  commit("Later");
  must({"run"});
  EXPECT_EQ(json({"check", "--benchmark", "A"})["baseline"], base);
}

TEST_F(Unjudged, ABenchmarkMayTouchItsSourcesAndWriteUntrackedFiles) {
  commit("Nothing");
  EXPECT_THAT(run_with("DURING_A=touch A; printf b > B; date > log").err,
              Not(HasSubstr("during the run")));
  EXPECT_EQ(json({"check"})["dirty"], false);
}

TEST_F(Unjudged, AProgramFromOutsideTheCheckoutIsNotTakenForTheMergeBases) {
  const TempDir tools;
  const std::string program = tools.write("program", "small");
  git({"switch", "--quiet", "main"});
  commit("Outside", "dexlab.toml",
         suite_of({}) + "[benchmark.A]\ncommand = 'cp " + program + " $DEXLAB_OUTPUT'\n");
  must({"run"});
  commit("Not recorded");
  git({"switch", "--quiet", "--create", "other"});
  commit("Grow");
  tools.write("program", "much larger");
  must({"run"});
  EXPECT_EQ(json({"check"}, 1)["findings"][0]["before"], 5);
}

}  // namespace
}  // namespace dexlab::testing
