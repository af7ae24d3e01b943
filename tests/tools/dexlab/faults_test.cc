// The history under kill -9, a full disk, a read-only folder and many writers.
#include <gmock/gmock.h>
#include <httplib.h>

#include <csignal>
#include <deque>
#include <future>
#include <random>
#include <thread>

#include "lab/bench/process/process.h"
#include "lab/history/store/store.h"
#include "support/files/files.h"
#include "support/text.h"
#include "testing/paths.h"
#include "testing/process.h"

namespace dexlab::cli {
namespace {

namespace fs = std::filesystem;
using bench::Words;
using history::Store;
using ::testing::HasSubstr;
using ::testing::SizeIs;
using Clock = std::chrono::steady_clock;

constexpr size_t kBenchmarks = 12;
constexpr size_t kTableRows = 500;

class FaultsTest : public ::testing::Test {
 protected:
  FaultsTest() {
    std::string suite = "warmups = 0\niterations = 2\n";
    for (size_t i = 0; i < kBenchmarks; ++i) {
      suite += fmt::format("benchmark.B{}.command = ['true']\n", i);
    }
    dir.write("dexlab.toml", suite);
    write_table(kTableRows);
    fs::create_directory(dir / "tmp");
    fs::create_directory(history.parent_path());
  }

  void write_table(size_t rows) {
    std::string table = "commit,Imported (ms)\n";
    for (size_t i = 0; i < rows; ++i) table += fmt::format("c{0},{0}\n", i);
    dir.write("table.csv", table);
  }

  /// `wrapper` is a program that runs its arguments.
  Words command(const Words& words, Words wrapper = {}) const {
    wrapper.push_back(testing::program_path("dexlab"));
    bench::append(wrapper, words);
    bench::append(wrapper, {"--db", history});
    return wrapper;
  }

  testing::RunResult dexlab(const Words& words, const Words& wrapper = {}) const {
    return testing::run(command(words, wrapper), options);
  }

  /// Ten times, or DEXLAB_KILLS. Every other time the history is new, so that its making is hit
  /// too.
  void kill_at_random_moments(const Words& words,
                              const std::function<void(const testing::RunResult&)>& check) {
    const Clock::time_point start = Clock::now();
    ASSERT_EQ(dexlab(words).status, 0);
    Clock::duration whole = Clock::now() - start;
    const std::string wanted = bench::environment_variable("DEXLAB_KILLS");
    std::mt19937 random(1);
    for (int left = wanted.empty() ? 10 : std::stoi(wanted); left > 0;) {
      fs::remove_all(history.parent_path());
      if (left % 2 == 0) Store::open(history);
      testing::Process process(command(words), options);
      std::this_thread::sleep_for(whole * std::uniform_real_distribution()(random));
      process.send_signal(SIGKILL);
      const testing::RunResult result = process.wait();
      if (result.status == 0) {
        whole = whole * 9 / 10;
        continue;
      }
      ASSERT_EQ(result.status, 128 + SIGKILL) << result;
      --left;
      Store::open(history);
      expect_intact();
      check(result);
    }
  }

  void expect_intact() const {
    EXPECT_EQ(testing::output_of(
                  {"sqlite3", history, "PRAGMA integrity_check; PRAGMA foreign_key_check"}),
              "ok\n");
  }

  std::vector<history::Result> stored() const {
    const Store store = Store::open_read_only(history);
    std::vector<history::Result> all;
    for (const history::Run& run : store.runs()) {
      std::ranges::move(store.results(run.id), std::back_inserter(all));
    }
    return all;
  }

  testing::TempDir dir;
  fs::path history = dir / "100% é?#/history.db";
  testing::RunOptions options = {.directory = dir.path(),
                                 .environment = {"TMPDIR=" + (dir / "tmp").string()}};
};

TEST_F(FaultsTest, AKilledRunKeepsEveryResultThatItReportedWhole) {
  kill_at_random_moments({"run"}, [&](const testing::RunResult& killed) {
    const std::vector<history::Result> results = stored();
    EXPECT_GE(results.size(), split_lines(killed.err).size()) << killed;
    for (const history::Result& result : results) {
      ASSERT_TRUE(result.find("peak_memory"));
      EXPECT_THAT(result.find("peak_memory")->samples, SizeIs(2));
    }
  });

  // The next run clears up after the killed ones.
  dir.write("tmp/dexlab-scratch-killed/output", "");
  for (const fs::directory_entry& left : fs::directory_iterator(dir / "tmp")) {
    fs::last_write_time(left, fs::file_time_type::clock::now() - std::chrono::hours(1));
  }
  EXPECT_EQ(dexlab({"run"}).status, 0);
  for (const fs::directory_entry& left : fs::directory_iterator(dir / "tmp")) {
    EXPECT_FALSE(left.is_directory()) << left;
  }
}

TEST_F(FaultsTest, AKilledImportAddsAllOrNothing) {
  kill_at_random_moments({"import", "table.csv"}, [&](const testing::RunResult&) {
    EXPECT_THAT(stored().size(), ::testing::AnyOf(0, kTableRows));
  });
  EXPECT_EQ(dexlab({"import", "table.csv"}).status, 0);
  EXPECT_THAT(stored(), SizeIs(kTableRows));
}

TEST_F(FaultsTest, AFullDiskIsAnErrorThatLosesNothing) {
  ASSERT_EQ(dexlab({"run"}).status, 0);
  // A limit on the size of files stands in for a small disk, which only root could mount. It must
  // leave room for the launcher, which is written to a file in memory.
  write_table(20 * kTableRows);
  const testing::RunResult result = dexlab(
      {"import", "table.csv"}, {"sh", "-c", R"(trap '' XFSZ; ulimit -f 2048; exec "$@")", "sh"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("history.db: cannot write the history: File too large"));
  expect_intact();
  EXPECT_THAT(stored(), SizeIs(kBenchmarks));

  EXPECT_THAT(dexlab({"export", "--format", "csv", "--output", "/dev/full"}).err,
              HasSubstr("No space left on device"));
}

TEST_F(FaultsTest, AHistoryInAReadOnlyFolderCanBeReadButNotWritten) {
  ASSERT_EQ(dexlab({"run"}).status, 0);
  // Root must first give up its right to ignore permissions.
  const Words as_user =
      geteuid() == 0 ? Words{"setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"}
                     : Words();
  const fs::path folder = history.parent_path();
  fs::permissions(folder, fs::perms::owner_read | fs::perms::owner_exec);
  const testing::RunResult run = dexlab({"run"}, as_user);
  const testing::RunResult table = dexlab({"export", "--format", "csv"}, as_user);
  fs::permissions(folder, fs::perms::owner_all);

  EXPECT_EQ(run.status, 2);
  EXPECT_EQ(run.err, fmt::format("dexlab: {}: cannot write its folder: Permission denied\n",
                                 history.string()));
  EXPECT_THAT(table.out, HasSubstr(",B11,wall_time,")) << table;

  fs::permissions(history, fs::perms::owner_read);
  EXPECT_THAT(dexlab({"import", "table.csv"}, as_user).err,
              HasSubstr("history.db: cannot write: Permission denied"));
}

TEST_F(FaultsTest, EightWritersLoseNothingWhileTheDashboardReads) {
  const testing::Process server(command({"serve", "--port", "0"}), options);
  const Clock::time_point deadline = Clock::now() + options.timeout;
  while (server.out().find("(Ctrl-C") == std::string::npos) {
    ASSERT_LT(Clock::now(), deadline) << server.err();
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  httplib::Client client("127.0.0.1", std::stoi(server.out().substr(server.out().rfind(':') + 1)));
  client.set_read_timeout(options.timeout);

  constexpr size_t kWriters = 8;
  std::deque<testing::Process> writers;
  for (size_t i = 0; i < kWriters; ++i) {
    const std::string machine = fmt::format("machine-{}", i);
    writers.emplace_back(command(i % 4 == 3 ? Words{"import", "table.csv", "--machine", machine}
                                            : Words{"run", "--machine", machine}),
                         options);
  }
  const std::future<void> writing = std::async(std::launch::async, [&] {
    for (testing::Process& writer : writers) {
      const testing::RunResult result = writer.wait();
      EXPECT_EQ(result.status, 0) << result;
    }
  });
  std::string index;
  for (bool is_last = false; !is_last;) {
    is_last = writing.wait_for(std::chrono::milliseconds(2)) == std::future_status::ready;
    const httplib::Result response = client.Get("/data/index.json");
    ASSERT_TRUE(response) << server.err();
    ASSERT_EQ(response->status, 200) << response->body;
    index = response->body;
  }

  for (size_t i = 0; i < kWriters; ++i) EXPECT_THAT(index, HasSubstr(fmt::format("machine-{}", i)));
  expect_intact();
  EXPECT_THAT(stored(), SizeIs((6 * kBenchmarks) + (2 * kTableRows)));
}

TEST_F(FaultsTest, ADamagedOrNewerHistoryIsNamedAndLeftAsItIs) {
  ASSERT_EQ(dexlab({"import", "table.csv"}).status, 0);
  std::string bytes = read_file(history);
  dir.write("damaged.db", bytes.replace(bytes.size() / 2, 8192, 8192, 'x'));
  EXPECT_THAT(dexlab({"import", "damaged.db"}).err,
              HasSubstr("damaged.db: the history is damaged"));

  testing::output_of({"sqlite3", history, "PRAGMA user_version = 1000"});
  const std::string newer = read_file(history);
  for (const Words& words : std::vector<Words>{{"run"},
                                               {"import", "table.csv"},
                                               {"export", "--format", "csv"},
                                               {"serve", "--port", "0"}}) {
    const testing::RunResult result = dexlab(words);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr("written by a newer dexlab"));
  }
  EXPECT_TRUE(read_file(history) == newer);
}

}  // namespace
}  // namespace dexlab::cli
