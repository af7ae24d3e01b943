// A site's bytes, and the work of exporting it again, grow with what changed.
#include <gmock/gmock.h>

#include <fmt/core.h>

#include <map>
#include <random>

#include "lab/server/dashboard.h"
#include "lab/server/json.h"
#include "lab/server/site.h"
#include "support/files/files.h"
#include "testing/paths.h"

namespace dexlab::server {
namespace {

namespace fs = std::filesystem;
using history::ClassSize;
using history::Line;

class SiteGrowthTest : public ::testing::Test {
 protected:
  static std::string hash(int number) { return fmt::format("c{}", number); }

  void commit(int number, const std::vector<int>& parents) {
    history::Commit added{.hash = hash(number), .time = 1000 + number};
    for (const int parent : parents) added.parents.push_back(hash(parent));
    store.add_commits({&added, 1});
  }

  /// Times step up at commit 20 with the same tool, so later commits change whose doing that is.
  void measure(int number, history::Run run, std::vector<ClassSize> classes = {}) {
    run.commit = hash(number);
    run.toolchain = "d8";
    run.time = ++clock;
    const double level = (number < 20 ? 1000 : 1500) + chance(20);
    history::Result result{
        .benchmark = "App",
        .measurements = {{.metric = "wall_time",
                          .unit = "ns",
                          .samples = {level, level + chance(9)}},
                         {.metric = "dex_size", .unit = "bytes", .samples = {500.0 + chance(2)}}},
        .classes = std::move(classes),
        .conditions = {.tool_digest = "same", .input_digest = "same"}};
    if (!result.classes.empty()) result.parts = {{"entry", "classes.dex", 1 + number}};
    if (result.classes.empty() && chance(12) == 0) result.status = history::Status::kFailed;
    store.add_result(store.add_run(run), result);
  }

  /// Mostly the next commit of the main line; else a merge, a branch, a repeat or an acceptance.
  void grow(int number) {
    const int kind = number < 3 ? 0 : chance(14);
    std::vector<int> parents = {number - (kind == 1 ? 2 : 1)};
    if (kind == 2) parents.push_back(number - 2);
    commit(number, parents);
    const std::string machine = chance(5) == 0 ? "second" : "first";
    if (kind == 3) return;
    measure(number,
            {.machine = machine, .line = kind == 4 || kind == 5 ? Line::kBranch : Line::kMain},
            chance(2) == 0 ? std::vector<ClassSize>{{"a.B", 1 + chance(3)}, {"a.C", 1}, {"a.D", 1}}
                           : std::vector<ClassSize>());
    if (kind == 5) store.accept({.commit = hash(number)});
    if (kind == 6) measure(chance(number), {.machine = machine});
    if (kind == 7) measure(number, {.machine = machine, .dirty = true});
  }

  int chance(int count) { return static_cast<int>(random() % static_cast<unsigned>(count)); }

  static std::map<std::string, std::string> files_in(const fs::path& root) {
    std::map<std::string, std::string> files;
    for (const fs::path& path : fs::recursive_directory_iterator(root / "data")) {
      if (fs::is_regular_file(path)) files[path.lexically_relative(root)] = read_file(path);
    }
    return files;
  }

  /// The server makes each file by itself, and keeps nothing from the file before.
  void expect_site_as_served() const {
    Dashboard dashboard(store.path());
    for (const auto& [path, content] : files_in(site)) {
      if (path == "data/index.json" || path == "data/stamps.json") continue;
      const std::optional<File> served = dashboard.read(path);
      ASSERT_TRUE(served) << path;
      ASSERT_EQ(content, served->content) << path;
    }
  }

  /// Reads a breakdown as the page does. Returns the number of files that it took.
  size_t expect_breakdown(int64_t id, const std::vector<ClassSize>& expected) const {
    const auto file = [&](int64_t number) {
      return Json::parse(read_file(site / fmt::format("data/classes/{}.json", number)));
    };
    std::vector<int64_t> ids = file(id).at("after");
    ids.push_back(id);
    std::map<std::string, int64_t> read;
    for (const int64_t each : ids) {
      const Json rows = file(each).at("rows");
      for (const Json& row : rows) {
        read.erase(row.at(0).get<std::string>());
        if (row.size() > 1) read[row.at(0)] = row.at(1);
      }
    }
    std::map<std::string, int64_t> wanted;
    for (const ClassSize& row : expected) wanted[row.name] = row.exclusive;
    EXPECT_EQ(read, wanted) << "breakdown " << id;
    return ids.size();
  }

  testing::TempDir folder;
  fs::path site = folder / "site";
  history::Store store = history::Store::open(folder / "history.db");
  std::mt19937 random{7};
  int64_t clock = 0;
};

TEST_F(SiteGrowthTest, ExportingAgainGivesWhatAFirstExportGives) {
  size_t kept = 0;
  int number = 0;
  for (const int end : {10, 21, 22, 24, 30, 64, 65}) {
    store.transaction([&] {
      for (; number < end; ++number) grow(number);
    });
    const SiteSummary summary = write_site(store, site);
    kept += summary.files - summary.made;
    expect_site_as_served();
  }
  EXPECT_GT(kept, 50U);
  write_site(store, folder / "fresh");
  EXPECT_TRUE(files_in(site) == files_in(folder / "fresh"));
}

TEST_F(SiteGrowthTest, OneMoreCommitMakesOnlyAFewFiles) {
  const auto add = [&](int number) {
    commit(number, {number - 1});
    measure(number, {.machine = "first"}, {{"a.B", 1 + number}});
  };
  store.transaction([&] {
    for (int number = 20; number < 140; ++number) add(number);
  });
  const SiteSummary first = write_site(store, site);
  EXPECT_EQ(first.made, first.files);
  add(140);
  EXPECT_LT(write_site(store, site).made, 20U);

  const fs::path lost = site / "data/machines/1/results/5.json";
  const std::string content = read_file(lost);
  write_file(lost, "[");
  write_site(store, site);
  EXPECT_EQ(read_file(lost), content);
}

TEST_F(SiteGrowthTest, ABreakdownCostsWhatChangedAndIsReadFromFewFiles) {
  std::vector<ClassSize> classes(400);
  for (int i = 0; ClassSize & row : classes) row = {fmt::format("com.example.Class{}", i++), 100};
  std::vector<std::vector<ClassSize>> lists;
  store.transaction([&] {
    for (int number = 0; number < 32; ++number) {
      classes[chance(400)].name = fmt::format("com.example.Renamed{}", number);
      classes[chance(400)].exclusive += 1;
      commit(number, {number - 1});
      measure(number, {.machine = "first"}, lists.emplace_back(classes));
    }
  });
  write_site(store, site);
  size_t bytes = 0;
  for (size_t i = 0; i < lists.size(); ++i) {
    const int64_t id = breakdown_id(store, static_cast<int64_t>(i + 1)).value();
    EXPECT_LE(expect_breakdown(id, lists[i]), 6U);
    bytes += fs::file_size(site / fmt::format("data/classes/{}.json", id));
  }
  EXPECT_LT(bytes, 2 * fs::file_size(site / "data/classes/1.json"));
}

}  // namespace
}  // namespace dexlab::server
