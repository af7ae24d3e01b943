// Histories that earlier releases wrote.
#include <gmock/gmock.h>

#include <thread>

#include "lab/history/import.h"
#include "lab/history/store/schema.h"
#include "lab/history/store/sql.h"
#include "lab/history/timeline.h"
#include "support/files/files.h"
#include "testing/paths.h"

namespace dexlab::history {
namespace {

using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;

std::vector<std::string> rows_of(SQLite::Database& database, const std::string& sql) {
  std::vector<std::string> rows;
  for (SQLite::Statement query(database, sql); query.executeStep();) {
    std::string& row = rows.emplace_back();
    for (int i = 0; i < query.getColumnCount(); ++i) row += query.getColumn(i).getString() + "|";
  }
  return rows;
}

/// Every row and column of version 1, but for the two columns that held private text.
std::vector<std::string> public_rows(SQLite::Database& database) {
  std::vector<std::string> rows;
  for (const std::string source :
       {"* FROM commits", "* FROM parents", "* FROM series", "* FROM points", "* FROM timings",
        "* FROM breakdowns", "* FROM class_names", "* FROM class_sizes", "* FROM acceptances",
        "* FROM samples",
        ("id, uid, commit_hash, toolchain, toolchain_version, machine, line, branch, dirty, time, "
         "source FROM runs"),
        ("id, run_id, benchmark, parent, status, output_hashes, nondeterministic, breakdown_id "
         "FROM results")}) {
    const std::vector<std::string> more = rows_of(database, "SELECT " + source);
    EXPECT_FALSE(more.empty()) << source;
    rows.insert(rows.end(), more.begin(), more.end());
  }
  std::ranges::sort(rows);
  return rows;
}

class Version1 : public ::testing::Test {
 protected:
  Version1() {
    SQLite::Database database(path.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
    database.exec(read_file(testing::source_path("tests/lab/history/version-1.sql")));
    original_rows = public_rows(database);
  }

  static void expect_whole(const Store& store) {
    const std::vector<history::Run> runs = store.runs();
    ASSERT_EQ(runs.size(), 6);
    EXPECT_THAT(runs[0].machine_details, EndsWith("GiB, Linux 6.1.0"));
    std::vector<std::string> messages;
    size_t classes = 0;
    for (const history::Run& run : runs) {
      for (const Result& result : store.results(run.id)) {
        if (result.status != Status::kOk) messages.push_back(result.message);
        classes += std::ranges::count(store.classes(result.id), "app.Extra", &ClassSize::name);
        EXPECT_EQ(store.timing(result.id).has_value(), result.benchmark == "App");
        EXPECT_EQ(result.conditions, Conditions());
      }
    }
    const std::string message = "the command exited with status 3\ntoken=made-up-secret";
    EXPECT_THAT(messages, ElementsAre(message, message));
    EXPECT_EQ(classes, 2);
    EXPECT_EQ(store.points(store.series().at(0).id).size(), 3);
    EXPECT_TRUE(store.confirmations(store.series().at(0).id).empty());
    EXPECT_EQ(store.acceptances().at(0).note, "A new feature");
    EXPECT_EQ(read_timelines(store).size(), 2);
    EXPECT_FALSE(read_revision(store).empty());
  }

  static void expect_nothing_private(const std::filesystem::path& file) {
    EXPECT_THAT(read_file(file), Not(HasSubstr("made-up-secret")));
    EXPECT_THAT(read_file(file), Not(HasSubstr("build-host-7")));
  }

  testing::TempDir dir;
  std::filesystem::path path = dir / "history.db";
  std::vector<std::string> original_rows;
};

TEST_F(Version1, IsReadWholeAndLeftAsItIs) {
  const std::string before = read_file(path);
  const Store store = Store::open_read_only(path);
  expect_whole(store);
  EXPECT_EQ(public_rows(store.database()), original_rows);
  EXPECT_EQ(read_file(path), before);
  EXPECT_FALSE(std::filesystem::exists(dir / ".history.db.local"));
}

TEST_F(Version1, IsMigratedWholeWithItsPrivateTextMovedOut) {
  const Store store = Store::open(path);
  EXPECT_EQ(read_schema_version(store.database()), current_schema_version());
  expect_whole(store);
  EXPECT_EQ(public_rows(store.database()), original_rows);
  expect_nothing_private(path);
  expect_nothing_private(dir / "history.db-wal");
  EXPECT_THAT(read_file(dir / ".history.db.local/hosts.tsv"), HasSubstr("host build-host-7\n"));

  const std::string schema = "SELECT name, sql FROM sqlite_schema ORDER BY name";
  EXPECT_EQ(rows_of(store.database(), schema),
            rows_of(Store::open(dir / "new.db").database(), schema));
}

TEST_F(Version1, IsImportedWholeWithoutItsPrivateText) {
  {
    Store store = Store::open(dir / "gathered.db");
    import_results(store, path, {});
    expect_whole(store);
  }
  expect_nothing_private(dir / "gathered.db");
}

TEST(Hosts, AnImportNamesNoNewOneButKeepsTheSeriesOfAKnownOne) {
  const testing::TempDir dir;
  Store store = Store::open(dir / "history.db");
  store.add_run({.commit = "c1", .machine = "old-desk"});
  for (const std::string host : {"old-desk", "new-desk"}) {
    import_results(store, dir.write("results.json", R"({"context": {"host_name": ")" + host + R"("},
      "benchmarks": [{"name": "A", "real_time": 2, "cpu_time": 2, "time_unit": "ns"}]})"),
                   {});
  }
  EXPECT_THAT(store.series().front().machine, ::testing::MatchesRegex("machine-[0-9a-f]{4}"));
  EXPECT_EQ(store.series().back().machine, "old-desk");
}

TEST_F(Version1, IsMigratedOnceWhenSeveralOpenIt) {
  const Store reader = Store::open_read_only(path);
  std::vector<std::jthread> writers(4);
  for (std::jthread& writer : writers) writer = std::jthread([&] { Store::open(path); });
  writers.clear();
  expect_whole(reader);
  expect_whole(Store::open_read_only(path));
}

TEST_F(Version1, StaysAsItIsIfItsPrivateTextCannotBeSaved) {
  dir.write(".history.db.local", "a file in the folder's way");
  EXPECT_ANY_THROW(Store::open(path));
  expect_whole(Store::open_read_only(path));
}

}  // namespace
}  // namespace dexlab::history
