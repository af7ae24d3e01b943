// A sweep during which the machine slows down, from the command line.
#include <nlohmann/json.hpp>

#include "project.h"
#include "support/files/files.h"

namespace dexlab::testing {
namespace {

using Json = nlohmann::json;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

class BusyMachine : public Project {
 protected:
  /// From its 31st call on, which is in the seventh commit, the compiler takes twice as long.
  BusyMachine() {
    const std::string busy =
        "read -r calls < \"$DEXLAB_SUITE_DIR/.git/count\"\n"
        "if [ \"$calls\" -ge 30 ]; then SLOWDOWN=100; fi\n";
    folder.write("compile.sh", busy + read_file(folder / "compile.sh"));
    git({"commit", "--quiet", "--all", "--amend", "--no-edit"});
    for (int i = 1; i < 18; ++i) {
      if (i == 12) {
        folder.write("out/more", std::string(500, 'y'));
        guilty = commit("Do more", "codes", "148\n");
      } else if (const std::string hash = commit("Nothing", "notes", std::to_string(i)); i == 6) {
        innocent = hash;
      }
    }
  }

  std::set<std::string> blamed() const {
    std::set<std::string> commits;
    for (const Json& change : json({"detect"})) commits.insert(change["commit"]);
    return commits;
  }

  std::string guilty;
  std::string innocent;
};

TEST_F(BusyMachine, OnlyTheGuiltyCommitIsBlamed) {
  must({"sweep", "main", "--no-confirm"});
  EXPECT_EQ(blamed(), std::set({guilty, innocent}));
  EXPECT_THAT(dexlab({"sweep", "main"}).err, HasSubstr("2 confirmed, 2 the machine's, 0 unclear"));
  EXPECT_EQ(blamed(), std::set({guilty}));
  EXPECT_EQ(json({"detect", "--all"})[0]["cause"], "machine");

  const std::string text = dexlab({"detect"}).out;
  EXPECT_THAT(text, ContainsRegex("^[0-9a-f]+ Do more\n +App +output_size[^\n]*\n"
                                  " +App +wall_time[^\n]*regression, confirmed in turns\n"
                                  " +App +cpu_time[^\n]*\n\nNot blamed on a commit"));
  EXPECT_THAT(text, Not(HasSubstr("Nothing")));

  const Json explained = json({"explain", innocent})["benchmarks"][0];
  EXPECT_EQ(explained["metrics"][0]["direction"], nullptr);
  EXPECT_EQ(explained["metrics"][0]["cause"], "machine");
  for (const Json& phase : explained["phases"]) EXPECT_EQ(phase["significant"], false) << phase;
  EXPECT_THAT(dexlab({"explain", innocent}).out, HasSubstr("the machine's"));
  EXPECT_THAT(dexlab({"compare", innocent + "~", innocent}).out, Not(HasSubstr("worse")));

  // The verdicts are not sought again, and travel with the history.
  const std::string calls = read_file(folder / ".git/count");
  must({"sweep", "main"});
  EXPECT_EQ(read_file(folder / ".git/count"), calls);
  must({"import", ".dexlab/history.db", "--db", ".dexlab/copy.db"});
  EXPECT_EQ(json({"detect", "--db", ".dexlab/copy.db"}), json({"detect"}));
}

TEST_F(Project, ASweepDoesNotClearAProgramThatWasBuiltByHand) {
  folder.write(".dexlab/by-hand.toml",
               "warmups = 0\ncontrol = false\n[benchmark.App]\n"
               "command = 'cd \"$DEXLAB_SUITE_DIR/..\" && DEXLAB_SUITE_DIR=. sh compile.sh'\n");
  std::string slow;
  for (int i = 0; i < 8; ++i) {
    const std::string hash = commit("Change", "codes", i < 4 ? "48\n" : "148\n");
    if (i == 4) slow = hash;
    must({"run", ".dexlab/by-hand.toml"});
  }
  EXPECT_THAT(dexlab({"sweep", first + "..main", "--suite", ".dexlab/by-hand.toml"}).err,
              HasSubstr("has no 'build'"));
  EXPECT_EQ(json({"detect"}).at(0)["commit"], slow);
}

}  // namespace
}  // namespace dexlab::testing
