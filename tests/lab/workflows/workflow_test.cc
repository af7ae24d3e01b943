// The workflow in docs/ci.md. Each of its steps runs as on a new runner, in a fresh clone of a
// local bare repository.
#include <unistd.h>

#include <array>
#include <nlohmann/json.hpp>

#include "project.h"
#include "support/files/files.h"
#include "support/text.h"
#include "testing/inputs.h"

namespace dexlab::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using ::testing::Not;

std::string workflow() {
  const std::string manual = read_file(source_path("docs/ci.md"));
  const std::string_view fence = "```yaml\n";
  const size_t begin = manual.find(fence) + fence.size();
  return manual.substr(begin, manual.find("```", begin) - begin);
}

/// The lines from `begin` on that start with `margin` or are empty, without it.
std::string block_at(std::string_view text, size_t begin, std::string_view margin) {
  std::string block;
  for (const std::string_view line : split_lines(text.substr(begin))) {
    if (!line.empty() && !line.starts_with(margin)) break;
    block.append(line.substr(std::min(line.size(), margin.size()))).append("\n");
  }
  return block;
}

std::string script_of(const std::string& step) {
  const std::string text = workflow();
  const std::string_view start = "run: |\n";
  return block_at(text, text.find(start, text.find("- name: " + step)) + start.size(),
                  "          ");
}

class Workflow : public Project {
 protected:
  Workflow() {
    git({"init", "--quiet", "--bare", "--initial-branch=main", origin});
    git({"remote", "add", "origin", origin});
  }

  /// Starts a job that has checked out `reference`. Programs in `tools` come first in its PATH.
  RunResult run_step(const std::string& step, const std::string& reference) const {
    const TempDir runner;
    const fs::path clone = runner / "work";
    git({"clone", "--quiet", origin, clone});
    git({"-C", clone, "fetch", "--quiet", "origin", reference});
    git({"-C", clone, "checkout", "--quiet", "--detach", "FETCH_HEAD"});
    runner.write("work/.git/count", "0\n");
    return run(
        {"bash", "-eo", "pipefail", "-c", "PATH=$TOOLS:$PATH\n" + script_of(step)},
        {.directory = clone,
         .environment = {"TOOLS=" + (outside / "tools").string() + ":" + program_path("").string(),
                         "DEXLAB_MACHINE=ci", "DEXLAB_URL=" + origin.string(),
                         "RUNNER_TEMP=" + runner.path().string(),
                         "GITHUB_PATH=" + (outside / "path").string(),
                         "GITHUB_STEP_SUMMARY=" + (outside / "summary").string()}});
  }

  void push_main() const { git({"push", "--quiet", "origin", "main"}); }

  RunResult record_main() const {
    push_main();
    return run_step("Record the commit", "main");
  }

  /// GitHub gives the job a commit that merges the branch into main.
  RunResult check_pull_request() const {
    push_main();
    git({"switch", "--quiet", "--detach", "main"});
    git({"merge", "--quiet", "--no-ff", "--message", "Merge", "feature"});
    git({"push", "--quiet", "--force", "origin", "HEAD:refs/pull/1/merge"});
    git({"switch", "--quiet", "feature"});
    return run_step("Check the pull request", "refs/pull/1/merge");
  }

  std::string published_history() const {
    const std::string bytes = output_of({"git", "-C", origin, "show", "dexlab-history:history.db"});
    return outside.write("ci.db", bytes);
  }

  void add_tool(const std::string& name, const std::string& script) const {
    fs::permissions(outside.write("tools/" + name, "#!/bin/sh\n" + script), fs::perms::owner_all);
  }

  TempDir outside;
  fs::path origin = outside / "origin.git";
};

TEST_F(Workflow, PassesActionlint) {
  const fs::path actionlint = cache_directory() / "actionlint-1.7.12/bin/actionlint";
  SKIP_WITHOUT(actionlint);
  const RunResult result =
      run({actionlint, "-"}, {.directory = folder.path(), .input = workflow()});
  EXPECT_EQ(result.status, 0) << result;
}

TEST_F(Workflow, BuildsDexlabWithNothingThatAForkLacks) {
  EXPECT_THAT(workflow(), Not(HasSubstr("vars.")));
  EXPECT_THAT(workflow(), Not(HasSubstr("secrets.")));
  EXPECT_THAT(workflow(), HasSubstr("\nenv:\n  DEXLAB_URL: https://"));

  commit("Packages", "scripts/packages.txt", read_file(source_path("scripts/packages.txt")));
  push_main();
  add_tool("apt-get", "echo apt-get \"$@\"");
  add_tool("cmake", "echo cmake \"$@\"");
  const RunResult result = run_step("Build dexlab", "main");
  EXPECT_EQ(result.status, 0) << result;
  EXPECT_THAT(result.out, ::testing::ContainsRegex("apt-get install .* cmake "));
  EXPECT_THAT(read_file(outside / "path"), HasSubstr("/dexlab/build/release/bin\n"));
}

TEST_F(Workflow, JudgesAPullRequestBeforeThereIsAnyHistory) {
  git({"switch", "--quiet", "--create", "feature"});
  commit("Slow down", "codes", "58\n");
  const RunResult refused = check_pull_request();
  EXPECT_EQ(refused.status, 1) << refused;
  EXPECT_THAT(read_file(outside / "summary"), HasSubstr("**regressed**"));
}

TEST_F(Workflow, DoesNotBlameAPullRequestForTheCommitBeforeIt) {
  ASSERT_EQ(record_main().status, 0);
  git({"branch", "feature"});
  const std::string unrecorded = commit("Grow", "out/more", std::string(500, 'y'));
  git({"switch", "--quiet", "feature"});
  commit("Only words", "README", "Words");
  const RunResult result = check_pull_request();
  EXPECT_EQ(result.status, 0) << result;
  EXPECT_THAT(result.out, HasSubstr("against `" + unrecorded.substr(0, 10)));
}

TEST_F(Workflow, KeepsAnAcceptanceFromTheReportThroughASquashMerge) {
  ASSERT_EQ(record_main().status, 0);
  git({"switch", "--quiet", "--create", "feature"});
  folder.write("codes", "58\n");
  commit("Grow and slow down", "out/more", std::string(500, 'y'));
  const RunResult refused = check_pull_request();
  ASSERT_EQ(refused.status, 1) << refused;
  commit("Accept", "dexlab-accepted/growth.toml",
         block_at(refused.out, refused.out.find("    note = "), "    "));
  const RunResult accepted = check_pull_request();
  EXPECT_EQ(accepted.status, 0) << accepted;

  git({"switch", "--quiet", "main"});
  git({"merge", "--quiet", "--squash", "feature"});
  commit("Squashed");
  commit("Pushed with it");
  ASSERT_EQ(record_main().status, 0);
  EXPECT_EQ(
      json({"detect", "--db", published_history(), "--metric", "output_size"}).at(0)["accepted"],
      "Say here why this is intended.");
}

TEST_F(Workflow, KeepsTheRunsOfAJobThatPublishedInBetween) {
  ASSERT_EQ(record_main().status, 0);
  const std::string older = git({"-C", origin, "rev-parse", "dexlab-history"});
  commit("Grow", "out/more", std::string(500, 'y'));
  ASSERT_EQ(record_main().status, 0);
  // The second job's result is held back until the third has fetched the history and is importing.
  const std::string move = "git -C " + origin.string() + " update-ref refs/heads/dexlab-history ";
  const std::string newer = git({"-C", origin, "rev-parse", "dexlab-history"});
  output_of({"sh", "-c", move + older});
  add_tool("dexlab", "[ $1 != import ] || " + move + newer + "\nexec " +
                         program_path("dexlab").string() + " \"$@\"");
  commit("Grow again", "out/more", std::string(900, 'y'));
  ASSERT_EQ(record_main().status, 0);
  EXPECT_EQ(json({"detect", "--db", published_history(), "--metric", "output_size"}).size(), 2);
}

TEST_F(Workflow, PublishesNeitherAFailuresOutputNorTheHostsName) {
  commit("Fail", "compile.sh", "echo token=hunter2; exit 3\n");
  EXPECT_EQ(record_main().status, 1);
  EXPECT_EQ(output_of({"git", "-C", origin, "ls-tree", "--name-only", "dexlab-history"}),
            "history.db\n");
  const std::string bytes = read_file(published_history());
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  EXPECT_NE(bytes.find("failed"), std::string::npos);
  EXPECT_EQ(bytes.find("hunter2"), std::string::npos);
  EXPECT_EQ(bytes.find(std::string("host ") + host.data()), std::string::npos);
}

}  // namespace
}  // namespace dexlab::testing
