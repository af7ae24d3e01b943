#include "lab/server/site.h"

#include <gmock/gmock.h>

#include "support/error.h"
#include "support/files/files.h"
#include "testing/paths.h"

namespace dexlab::server {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::ThrowsMessage;

class SiteTest : public ::testing::Test {
 protected:
  SiteTest() {
    const int64_t run = store.add_run(
        {.commit = "a", .machine = "ci", .machine_details = "Xeon, Linux 6.1, host vault7"});
    store.add_result(run, {.benchmark = "Broken",
                           .status = history::Status::kFailed,
                           .message = "exit status 1: key=hunter2"});
    for (const char* name : {"/home/ada/old/zip -9", "/home/ada/new/zip -9", "GET /api/users"}) {
      store.add_result(run, {.benchmark = name,
                             .measurements = {{.metric = "wall_time", .samples = {1}}},
                             .timing = history::Phase{"Read /home/ada/app.jar", {}, {1}}});
    }
    store.add_run({.commit = "a", .machine = "desk9", .source = "Google Benchmark's JSON"});
  }

  std::string all_text() const {
    std::string text;
    for (const fs::path& path : fs::recursive_directory_iterator(site)) {
      if (fs::is_regular_file(path)) text += read_file(path);
    }
    return text;
  }

  testing::TempDir folder;
  fs::path site = folder / "site";
  history::Store store = history::Store::open(folder / "history.db");
};

TEST_F(SiteTest, PublishesNoOutputHostOrPathUnlessAskedTo) {
  write_site(store, site, {.with_private_details = true});
  const std::string with_details = all_text();
  write_site(store, site);
  const std::string published = all_text();
  for (const char* secret : {"hunter2", "vault7", "desk9", "/home/ada"}) {
    EXPECT_THAT(with_details, HasSubstr(secret));
    EXPECT_THAT(published, Not(HasSubstr(secret)));
  }
  for (const char* kept :
       {R"("status":"failed")", "Xeon", "/zip -9", "/app.jar", "GET /api/users"}) {
    EXPECT_THAT(published, HasSubstr(kept));
  }
}

TEST_F(SiteTest, RemovesItsStaleFilesAndNoOthers) {
  write_site(store, site);
  const std::vector<std::string> others = {"CNAME", "data/notes.json", "data/machines/1/notes.txt"};
  for (const std::string& name : others) write_file(site / name, "mine");
  ASSERT_TRUE(fs::exists(site / "data/machines/2"));

  write_site(history::Store::open(folder / "empty.db"), site);
  EXPECT_FALSE(fs::exists(site / "data/machines/2"));
  EXPECT_THAT(all_text(), Not(HasSubstr("Broken")));
  for (const std::string& name : others) EXPECT_EQ(read_file(site / name), "mine");
}

TEST_F(SiteTest, ReplacesNoFileThatItDidNotWrite) {
  for (const char* name : {"index.html", "dashboard.js", "data/index.json", "data/stamps.json",
                           "data/classes/1.json"}) {
    fs::remove_all(site);
    write_file(site / name, "{}");
    EXPECT_THAT([&] { write_site(store, site); }, ThrowsMessage<Error>(HasSubstr(name)));
    EXPECT_EQ(all_text(), "{}");
  }
}

TEST_F(SiteTest, AnEditedPageIsTheUsers) {
  write_site(store, site);
  write_file(site / "index.html", read_file(site / "index.html") + "<p>Our team</p>");
  EXPECT_THAT([&] { write_site(store, site); }, ThrowsMessage<Error>(HasSubstr("index.html")));
}

}  // namespace
}  // namespace dexlab::server
