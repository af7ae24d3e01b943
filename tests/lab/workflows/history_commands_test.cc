// The `dexlab history` commands, and what a history that gets published gives away.
#include <sys/utsname.h>

#include <nlohmann/json.hpp>

#include "project.h"
#include "support/files/files.h"

namespace dexlab::testing {
namespace {

using Json = nlohmann::json;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

class HistoryCommands : public Project {
 protected:
  HistoryCommands() {
    must({"run", "--machine", "old"});
    commit("Grow", "out/more", std::string(500, 'y'));
    must({"run", "--machine", "new"});
    must({"run", "--machine", "new", "--try"});
  }

  size_t runs() const { return json({"history", "list", "runs"}).size(); }
};

TEST_F(HistoryCommands, NothingIsLostWithoutConsent) {
  const std::string before = read_file(folder / ".dexlab/history.db");
  for (std::vector<std::string> words :
       std::vector<std::vector<std::string>>{{"history", "remove", "--machine", "old"},
                                             {"history", "prune", "--older-than", "0"},
                                             {"history", "rename", "machine", "old", "new"}}) {
    const RunResult refused = dexlab(words);
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.out, ContainsRegex("1 result of 1 commit:\n.*App +command"));
    EXPECT_THAT(refused.err, HasSubstr("pass --yes"));
    words.insert(words.end(), {"--yes", "--dry-run"});
    must(words);
  }
  EXPECT_EQ(read_file(folder / ".dexlab/history.db"), before);
}

TEST_F(HistoryCommands, RemoveTakesOnlyWhatFitsEveryOption) {
  EXPECT_THAT(dexlab({"history", "remove", "--yes"}).err, HasSubstr("say what to remove"));
  EXPECT_THAT(dexlab({"history", "remove", "--yes", "--machine", "odl"}).err,
              HasSubstr("matches nothing"));
  EXPECT_THAT(dexlab({"history", "remove", "--yes", "--machine", "old", "--commit", "HEAD"}).out,
              HasSubstr("nothing to remove"));
  EXPECT_EQ(runs(), 3);
  must({"history", "remove", "--yes", "--commit", "HEAD", "--run", "3"});
  EXPECT_EQ(runs(), 2);
  must({"history", "remove", "--yes", "--benchmark", "A*"});
  EXPECT_EQ(runs(), 0);
}

TEST_F(HistoryCommands, RenamingJoinsSeries) {
  EXPECT_THAT(dexlab({"history", "rename", "machine", "old", "new", "--yes"}).out,
              HasSubstr("will be merged"));
  must({"history", "rename", "benchmark", "App", "Shop", "--yes"});
  EXPECT_EQ(json({"detect"}).at(0)["series"], "Shop/output_size");
  EXPECT_EQ(json({"history", "list"}).at(0)["results"], 3);
}

TEST_F(HistoryCommands, PruneSparesWhatIsRecentOrOnTheMainLine) {
  must({"history", "prune", "--yes"});
  EXPECT_EQ(runs(), 3);
  must({"history", "prune", "--older-than", "0", "--yes"});
  EXPECT_EQ(runs(), 2);
}

TEST_F(Project, TheHistoryCommandsHaveHelp) {
  EXPECT_THAT(dexlab({"history", "--help"}).out, HasSubstr("history prune"));
  EXPECT_THAT(dexlab({"help", "history", "prune"}).out, HasSubstr("--keep N"));
  EXPECT_THAT(dexlab({"history", "lsit"}).err, HasSubstr("did you mean 'history list'?"));
  EXPECT_EQ(dexlab({"history"}).status, 2);
}

TEST_F(Project, AFailuresOutputAndTheHostsNameStayOutOfTheHistory) {
  commit("Fail", "compile.sh", "echo token=made-up-secret; exit 3");
  EXPECT_THAT(dexlab({"run"}).err, HasSubstr("made-up-secret"));
  must({"import", ".dexlab/history.db", "--db", "gathered.db"});
  utsname system{};
  uname(&system);
  for (const char* file : {".dexlab/history.db", "gathered.db"}) {
    EXPECT_THAT(read_file(folder / file), Not(HasSubstr("made-up-secret")));
    EXPECT_THAT(read_file(folder / file), Not(HasSubstr(std::string("host ") + system.nodename)));
    EXPECT_THAT(dexlab({"history", "list", "failures", "--db", file}).out,
                HasSubstr("made-up-secret"));
  }
  EXPECT_THAT(output_of({"git", "-C", folder.path(), "status", "--porcelain"}),
              Not(HasSubstr(".local")));

  folder.write("fetched.db", read_file(folder / "gathered.db"));
  const Json failure = json({"history", "list", "failures", "--db", "fetched.db"}).at(0);
  EXPECT_EQ(failure["status"], "failed");
  EXPECT_EQ(failure["message"], "");
}

TEST_F(Project, AFolderThatExistedIsKeptOutOfGitToo) {
  commit("Ignore nothing", ".gitignore", "");
  std::filesystem::create_directory(folder / ".dexlab");
  must({"run"});
  EXPECT_EQ(git({"status", "--porcelain"}), "");
}

}  // namespace
}  // namespace dexlab::testing
