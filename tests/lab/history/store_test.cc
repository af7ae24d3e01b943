#include "lab/history/store/store.h"

#include <gmock/gmock.h>

#include <cmath>
#include <fstream>
#include <sstream>
#include <thread>

#include "lab/history/store/sql.h"
#include "support/error.h"
#include "testing/paths.h"

namespace dexlab::history {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Result timed(const std::string& benchmark, std::vector<double> samples) {
  return {.benchmark = benchmark,
          .measurements = {{.metric = "wall_time", .unit = "ns", .samples = std::move(samples)}}};
}

std::string bytes_of(const std::filesystem::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

class StoreTest : public ::testing::Test {
 protected:
  int64_t add(const std::string& commit, const Result& result, history::Run run = {}) {
    run.commit = commit;
    const int64_t id = store.add_run(run);
    store.add_result(id, result);
    return store.results(id).back().id;
  }

  std::vector<std::string> charted(const Window& window = {}) {
    std::vector<std::string> commits;
    for (const Point& point : store.points(store.series().at(0).id, window)) {
      commits.push_back(point.commit);
    }
    return commits;
  }

  int64_t count(const std::string& table) {
    return Query(store.database(), "SELECT count(*) FROM " + table).first_integer().value_or(-1);
  }

  testing::TempDir dir;
  Store store = Store::open(dir / "new folder/history.db");
};

TEST_F(StoreTest, KeepsEverythingOfAResult) {
  Result result = timed("<b>x</b>'; --", {0.1, 1e300, 3, -2.5e-7});
  result.parent = "=1+1";
  result.measurements[0].warmups = {9};
  result.measurements.push_back({"speed", "ops/s", Better::kHigher, {5}});
  result.output_hashes = {"aa", "ab"};
  result.timing =
      Phase{"D8", PhaseKind::kPlain, {5, 6}, 0, 0, {{"W", PhaseKind::kMerge, {9, 8}, 3, 2}}};
  result.classes = {{"a.A", 10, 2}, {"a.B", 7, 0}};
  const int64_t id = add("c1", result);

  const Result read = store.results(store.runs_at("c1").at(0).id).at(0);
  EXPECT_EQ(read.benchmark, result.benchmark);
  EXPECT_EQ(read.parent, result.parent);
  EXPECT_EQ(read.measurements, result.measurements);
  EXPECT_TRUE(read.is_nondeterministic());
  EXPECT_EQ(store.timing(id), result.timing);
  EXPECT_EQ(store.classes(id), result.classes);
  EXPECT_EQ(count("samples"), 5);
}

TEST_F(StoreTest, GapsAreGaps) {
  add("c1", timed("B", {1, NAN, 3}));
  add("c2", timed("B", {NAN}));
  add("c3", {.benchmark = "B", .status = Status::kFailed, .message = "boom"});
  EXPECT_THAT(charted(), ElementsAre("c1"));
  EXPECT_THAT(store.points(store.series()[0].id)[0].samples, ElementsAre(1, 3));
  EXPECT_EQ(store.results(store.runs_at("c3")[0].id)[0].message, "boom");
}

TEST_F(StoreTest, MachinesAndToolchainsAreSeparateSeries) {
  add("c1", timed("B", {1}), {.toolchain = "d8", .machine = "m1"});
  add("c1", timed("B", {1}), {.toolchain = "d8", .machine = "m2"});
  add("c1", timed("B", {1}), {.toolchain = "r8", .machine = "m1"});
  EXPECT_EQ(store.series().size(), 3);
}

TEST_F(StoreTest, WindowsCountCommitsAndCanLeaveOutWhatIsNoBaseline) {
  add("c1", timed("B", {1}));
  add("c2", timed("B", {1}));
  add("c2", timed("B", {2}));
  add("c3", timed("B", {1}), {.dirty = true});
  add("c4", timed("B", {1}), {.line = Line::kTry});
  add("c5", timed("B", {1}), {.line = Line::kBranch, .branch = "topic"});
  EXPECT_THAT(charted({.latest_commits = 4}), ElementsAre("c2", "c2", "c3", "c4", "c5"));
  EXPECT_THAT(charted({.latest_commits = 1, .baselines_only = true}), ElementsAre("c2", "c2"));
  EXPECT_THAT(charted({.last_position = store.find_commit("c1")->position}), ElementsAre("c1"));
}

TEST_F(StoreTest, PointsFollowTheirCommitWhenAnAncestorArrivesLate) {
  store.add_commits(std::vector<Commit>{{.hash = "child", .time = 100, .parents = {"parent"}}});
  add("child", timed("B", {1}));
  store.add_commits(std::vector<Commit>{{.hash = "parent", .time = 500}});
  add("parent", timed("B", {1}));
  EXPECT_THAT(charted(), ElementsAre("parent", "child"));
}

TEST_F(StoreTest, ARunWithAKnownUidAddsNothing) {
  const int64_t id = store.add_run({.uid = "u", .commit = "c1"});
  EXPECT_TRUE(store.add_result(id, timed("B", {1})));
  EXPECT_EQ(store.add_run({.uid = "u", .commit = "c1"}), id);
  EXPECT_FALSE(store.add_result(id, timed("B", {2})));
  EXPECT_EQ(count("samples"), 1);
}

TEST_F(StoreTest, UnchangedClassesCostNoRows) {
  Result result = timed("B", {1});
  for (int i = 100; i < 200; ++i) result.classes.push_back({fmt::format("p.C{}", i), i, 1});
  add("c1", result);
  add("c2", result);
  EXPECT_EQ(count("class_sizes"), 100);

  result.classes[5].exclusive += 4;
  result.classes.pop_back();
  result.classes.push_back({"q.New", 1, 1});
  EXPECT_EQ(store.classes(add("c3", result)), result.classes);
  EXPECT_EQ(count("class_sizes"), 103);
}

TEST_F(StoreTest, EveryBreakdownOfALongChainReadsBack) {
  Result result = timed("B", {1});
  result.classes = {{"A", 1, 0}, {"B", 1, 0}, {"C", 1, 0}};
  std::vector<std::pair<int64_t, std::vector<ClassSize>>> written;
  for (int i = 0; i < 40; ++i) {
    result.classes[i % 3].shared = i % 7;
    written.emplace_back(add(fmt::format("c{}", i), result), result.classes);
  }
  for (const auto& [id, classes] : written) EXPECT_EQ(store.classes(id), classes);
  EXPECT_GT(count("breakdowns WHERE base_id IS NULL"), 1);
}

TEST_F(StoreTest, AcceptingAgainReplacesTheNote) {
  store.accept({.commit = "c1", .benchmark = "B", .note = "first"});
  store.accept({.commit = "c1", .benchmark = "B", .note = "second"});
  ASSERT_EQ(store.acceptances().size(), 1);
  EXPECT_EQ(store.acceptances()[0].note, "second");
}

TEST_F(StoreTest, AFailedTransactionLeavesNothing) {
  EXPECT_THROW(store.transaction([&] {
    add("c1", timed("B", {1}));
    fail("stop");
  }),
               Error);
  EXPECT_TRUE(store.runs().empty());
  add("c2", timed("B", {1}));
  EXPECT_THAT(charted(), ElementsAre("c2"));
}

TEST_F(StoreTest, EightWritersCreateAndFillOneFile) {
  std::vector<std::jthread> writers;
  writers.reserve(8);
  for (int writer = 0; writer < 8; ++writer) {
    writers.emplace_back([&] {
      Store own = Store::open(dir / "shared.db");
      for (int i = 0; i < 5; ++i) {
        own.add_result(own.add_run({.commit = fmt::format("c{}", i)}), timed("B", {1}));
      }
    });
  }
  writers.clear();
  const Store reader = Store::open_read_only(dir / "shared.db");
  EXPECT_EQ(reader.points(reader.series().at(0).id).size(), 40);
}

TEST_F(StoreTest, ANewerHistoryIsRefusedUntouched) {
  const auto path = dir / "newer.db";
  Store::open(path).database().exec("PRAGMA journal_mode = DELETE; PRAGMA user_version = 99");
  const std::string before = bytes_of(path);
  EXPECT_THAT([&] { Store::open(path); }, ThrowsMessage<Error>(HasSubstr("newer dexlab")));
  EXPECT_THAT([&] { Store::open_read_only(path); }, ThrowsMessage<Error>(HasSubstr("newer.db")));
  EXPECT_EQ(bytes_of(path), before);
}

TEST_F(StoreTest, OtherFilesAreRefused) {
  SQLite::Database((dir / "other.db").string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
      .exec("CREATE TABLE t (x)");
  EXPECT_THAT([&] { Store::open(dir / "other.db"); },
              ThrowsMessage<Error>(HasSubstr("not a dexlab history")));
  EXPECT_THAT([&] { Store::open(dir.write("notes.txt", std::string(200, 'x'))); },
              ThrowsMessage<Error>(HasSubstr("notes.txt")));
  EXPECT_THAT([&] { Store::open_read_only(dir / "absent.db"); },
              ThrowsMessage<Error>(HasSubstr("dexlab run")));
}

TEST_F(StoreTest, ReadingAnEmptyFileLeavesItEmpty) {
  EXPECT_TRUE(Store::open_read_only(dir.write("empty.db", "")).series().empty());
  EXPECT_EQ(bytes_of(dir / "empty.db"), "");
}

}  // namespace
}  // namespace dexlab::history
