#include "lab/server/dashboard.h"

#include <gmock/gmock.h>

#include "lab/server/site.h"
#include "support/files/files.h"
#include "testing/paths.h"

namespace dexlab::server {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using ::testing::Not;

class DashboardTest : public ::testing::Test {
 protected:
  void measure(const std::string& hash, const std::string& benchmark = "App") const {
    history::Store store = history::Store::open(history);
    const history::Commit commit{.hash = hash, .time = 1, .version = "v" + hash};
    store.add_commits({&commit, 1});
    store.add_result(store.add_run({.commit = hash, .toolchain = "d8", .machine = "ci"}),
                     {.benchmark = benchmark,
                      .measurements = {{.metric = "wall_time", .unit = "ns", .samples = {1, 2}}},
                      .classes = {{.name = hash, .exclusive = 10}}});
  }

  std::string index() { return dashboard.read(kIndexPath).value().content; }

  testing::TempDir folder;
  fs::path history = folder / "history.db";
  Dashboard dashboard{history};
};

TEST_F(DashboardTest, FollowsAHistoryThatAppearsOrIsReplaced) {
  EXPECT_THAT(index(), HasSubstr(R"("machines":[])"));
  EXPECT_THAT(index(), HasSubstr(history.string()));
  EXPECT_FALSE(fs::exists(history));
  measure("a", "First");
  EXPECT_THAT(index(), HasSubstr("First"));

  for (const char* name : {"history.db", "history.db-wal", "history.db-shm"}) {
    fs::remove(folder / name);
  }
  measure("a", "Second");
  EXPECT_THAT(index(), HasSubstr("Second"));
  EXPECT_THAT(index(), Not(HasSubstr("First")));
}

TEST_F(DashboardTest, AnAcceptanceChangesTheRevision) {
  measure("a");
  const std::string before = index();
  history::Store::open(history).accept({.commit = "a"});
  EXPECT_NE(index(), before);
}

TEST_F(DashboardTest, ARunWithoutResultsHasEveryFile) {
  history::Store store = history::Store::open(history);
  store.add_run({.commit = "a", .toolchain = "d8", .machine = "ci"});
  write_site(store, folder / "site");
  EXPECT_EQ(read_file(folder / "site/data/machines/1/results/1.json"), "[]");
}

TEST_F(DashboardTest, TheSiteIsWhatTheServerSends) {
  measure("a");
  measure("b", "../a b");
  const fs::path site = folder / "site";
  const size_t written = write_site(history::Store::open(history), site).files;

  size_t found = 0;
  for (const fs::path& path : fs::recursive_directory_iterator(site)) {
    if (fs::is_directory(path)) continue;
    ++found;
    if (path.filename() == "stamps.json") continue;
    const std::optional<File> served = dashboard.read(path.lexically_relative(site).string());
    ASSERT_TRUE(served) << path;
    std::string content = read_file(path);
    constexpr std::string_view kMark = R"("is_static":true,)";
    if (path.filename() == "index.json") content.erase(content.find(kMark), kMark.size());
    EXPECT_EQ(served->content, content) << path;
  }
  EXPECT_EQ(found, written);
  EXPECT_TRUE(fs::exists(site / "data/machines/1/releases/0/2.json"));
}

TEST_F(DashboardTest, OtherPathsDoNotExist) {
  measure("a");
  ASSERT_TRUE(dashboard.read("data/machines/1/main/0/1.json"));
  for (const char* path :
       {"", "data/", "history.db", "data/classes/0.json", "data/classes/2.json",
        "data/machines/2/overview.json", "data/machines//overview.json",
        "data/machines/1/main/1/commits.json", "data/machines/1/main/-1/commits.json",
        "data/machines/1/main/99999999999999999999/commits.json", "data/machines/1/main/0/2.json",
        "data/machines/1/main/0/1.json.bak", "data/machines/1/results/2.json",
        "data/machines/1/steps/x.json", "data/machines/1/verdicts/1/2.json",
        "data/machines/1/other/0/1.json"}) {
    EXPECT_FALSE(dashboard.read(path)) << path;
  }
}

}  // namespace
}  // namespace dexlab::server
