// Runs the shell steps of the workflow in docs/ci.md, with a local repository as the remote.
#include <nlohmann/json.hpp>

#include "project.h"
#include "support/files.h"
#include "support/text.h"

namespace dexlab::testing {
namespace {

using ::testing::HasSubstr;

class Workflow : public Project {
 protected:
  Workflow() {
    git({"init", "--quiet", "--bare", outside_ / "origin.git"});
    git({"remote", "add", "origin", outside_ / "origin.git"});
  }

  /// Each job starts without a history, as on a new runner.
  RunResult run_step(const std::string& name, const std::string& accept = "false") const {
    std::filesystem::remove_all(folder / ".dexlab");
    const std::string manual = read_file(source_path("docs/ci.md"));
    const std::string_view start = "run: |\n";
    const size_t begin = manual.find(start, manual.find("- name: " + name)) + start.size();
    std::string script;
    for (const std::string_view line : split_lines(std::string_view(manual).substr(begin))) {
      if (!line.starts_with("          ")) break;
      script.append(line).append("\n");
    }
    return run(
        {"bash", "-eo", "pipefail", "-c", "PATH=$BIN:$PATH\n" + script},
        {.directory = folder.path(),
         .environment = {"BIN=" + program_path("").string(), "ACCEPT=" + accept, "NOTE=Worth it",
                         "GITHUB_STEP_SUMMARY=" + (outside_ / "summary").string()}});
  }

 private:
  TempDir outside_;
};

TEST_F(Workflow, KeepsTheHistoryBetweenJobsAndGatesAPullRequest) {
  EXPECT_THAT(run_step("Check the pull request").out, HasSubstr("No baseline"));
  ASSERT_EQ(run_step("Record the commit").status, 0);
  const std::string second = commit("Grow on main", "out/more", std::string(100, 'y'));
  ASSERT_EQ(run_step("Record the commit").status, 0);

  git({"switch", "--quiet", "--detach"});
  commit("Slow down", "codes", "58\n");
  const RunResult refused = run_step("Check the pull request");
  EXPECT_EQ(refused.status, 1) << refused;
  EXPECT_THAT(refused.out, HasSubstr("**regressed**"));
  const RunResult accepted = run_step("Check the pull request", "true");
  EXPECT_EQ(accepted.status, 0) << accepted;
  EXPECT_THAT(accepted.out, HasSubstr("accepted `Worth it`"));
  EXPECT_EQ(json({"detect"})[0]["commit"], second);
}

}  // namespace
}  // namespace dexlab::testing
