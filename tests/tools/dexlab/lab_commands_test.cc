// init, run, sweep, compare, import and export, as a user calls them in a git repository.
#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "lab/bench/git/git.h"
#include "support/files/files.h"
#include "support/text.h"
#include "testing/paths.h"
#include "testing/process.h"

namespace dexlab::cli {
namespace {

namespace fs = std::filesystem;
using bench::Words;
using history::Line;
using history::Store;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::SizeIs;

/// The "compiler" is a file, and its output is a copy. While `pause` names the commit and the
/// benchmark, that benchmark says so and waits.
constexpr const char* kSuite = R"(
warmups = 0
iterations = 3
build = "cp source built"
[benchmark.A]
command = 'cp built "$DEXLAB_OUTPUT"'
[benchmark.B]
command = '''
if [ -e "$CONTROL/pause-$DEXLAB_COMMIT" ]; then touch "$CONTROL/paused"; sleep 1000; fi
'''
)";

class LabCommandsTest : public ::testing::Test {
 protected:
  LabCommandsTest() {
    fs::create_directories(repository);
    fs::create_directories(dir / "tmp");
    git({"init", "--quiet", "--initial-branch=main"});
    write_file(repository / "dexlab.toml", kSuite);
    first = commit("First", "1234");
  }

  testing::RunOptions options() const {
    return {.directory = repository,
            .environment = {"CONTROL=" + dir.path().string(), "TMPDIR=" + (dir / "tmp").string(),
                            "GIT_CONFIG_GLOBAL=/dev/null", "GIT_CONFIG_NOSYSTEM=1",
                            "GIT_AUTHOR_NAME=Test", "GIT_AUTHOR_EMAIL=test@example.com",
                            "GIT_COMMITTER_NAME=Test", "GIT_COMMITTER_EMAIL=test@example.com",
                            // Each commit claims to be older than its parent.
                            fmt::format("GIT_COMMITTER_DATE={} +0000", 1700000000 - commits_)}};
  }

  std::string git(Words words) {
    words.insert(words.begin(), "git");
    return std::string(trim(testing::output_of(words, options())));
  }

  /// Without a source the commit does not build.
  std::string commit(const std::string& title, const std::string& source) {
    ++commits_;
    write_file(repository / "source", source);
    if (source.empty()) fs::remove(repository / "source");
    git({"add", "--all", "--", ".", ":!built"});
    git({"commit", "--quiet", "--allow-empty", "-m", title});
    return git({"rev-parse", "HEAD"});
  }

  static Words command(Words words) {
    words.insert(words.begin(), testing::program_path("dexlab"));
    return words;
  }

  testing::RunResult dexlab(const Words& words, int expected_status = 0) {
    const testing::RunResult result = testing::run(command(words), options());
    EXPECT_EQ(result.status, expected_status) << result;
    return result;
  }

  /// Sends the signal while benchmark B of that commit is running.
  testing::RunResult interrupt(const Words& words, const std::string& hash, int signal) {
    const fs::path pause = dir.write("pause-" + hash, "");
    testing::Process process(command(words), options());
    for (int waited = 0; !fs::exists(dir / "paused") && waited < 30000; ++waited) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    process.send_signal(signal);
    fs::remove(pause);
    return process.wait();
  }

  Store store() const { return Store::open_read_only(repository / ".dexlab/history.db"); }
  history::Run last_run() const { return std::ranges::max(store().runs(), {}, &history::Run::id); }

  /// "Title benchmark status", ancestors first.
  Words stored() const {
    const Store history = store();
    Words all;
    for (const history::Run& run : history.runs()) {
      for (const history::Result& result : history.results(run.id)) {
        all.push_back(fmt::format("{} {} {}", history.find_commit(run.commit)->title,
                                  result.benchmark, name_of(result.status)));
      }
    }
    return all;
  }

  testing::TempDir dir;
  fs::path repository = dir / "my répo";
  std::string first;

 private:
  int commits_ = 0;
};

TEST_F(LabCommandsTest, ASweepThatIsKilledResumesAndStoresEachResultOnce) {
  commit("Broken", "");
  const std::string mended = commit("Mended", "12345");
  git({"checkout", "--quiet", "-b", "side"});
  const std::string side = commit("Side", "123456");
  git({"checkout", "--quiet", "main"});
  git({"merge", "--quiet", "--no-ff", "-m", "Merge", "side"});
  write_file(repository / "source", "uncommitted");
  write_file(repository / ".git/hooks/post-checkout", "#!/bin/sh\ntouch \"$CONTROL/hook\"\n");
  fs::permissions(repository / ".git/hooks/post-checkout", fs::perms::owner_all);
  const std::string status = git({"status", "--porcelain", "--branch"});
  const std::string index = read_file(repository / ".git/index");

  EXPECT_EQ(interrupt({"sweep", first + "..main"}, side, SIGKILL).status, 128 + SIGKILL);
  EXPECT_THAT(stored(), SizeIs(5));
  EXPECT_THAT(dexlab({"sweep", first + "..main"}).err, HasSubstr("has 2 commits already"));
  dexlab({"sweep", first + "..main"});
  EXPECT_THAT(stored(),
              ElementsAre("Broken A build failed", "Broken B build failed", "Mended A ok",
                          "Mended B ok", "Side A ok", "Side B ok", "Merge A ok", "Merge B ok"));
  EXPECT_THAT(store().results(store().runs_at(mended)[0].id)[0].find("output_size")->samples,
              ElementsAre(5, 5, 5));

  EXPECT_EQ(read_file(repository / ".git/index"), index);
  EXPECT_EQ(git({"status", "--porcelain", "--branch"}), status);
  EXPECT_EQ(read_file(repository / "source"), "uncommitted");
  EXPECT_THAT(split_lines(git({"worktree", "list"})), SizeIs(1));
  EXPECT_FALSE(fs::exists(dir / "hook"));

  dexlab({"sweep", first + "..main", "--retry-failed"});
  EXPECT_THAT(stored(), SizeIs(10));
}

TEST_F(LabCommandsTest, ASweepFromAGitHookLeavesTheIndexAlone) {
  commit("Second", "2");
  const std::string index = read_file(repository / ".git/index");
  testing::RunOptions in_hook = options();
  in_hook.environment.push_back("GIT_INDEX_FILE=" + (repository / ".git/index").string());
  testing::output_of(command({"sweep", first}), in_hook);
  EXPECT_EQ(read_file(repository / ".git/index"), index);
}

TEST_F(LabCommandsTest, TheStarterSuiteRunsAndASweepSaysHowToReachItsUntrackedInput) {
  const fs::path jar = "/usr/share/java/commons-lang3.jar";
  if (!fs::exists(jar)) GTEST_SKIP() << jar << " is absent";
  fs::copy_file(jar, repository / "my app.jar");
  EXPECT_THAT(dexlab({"init", "my app.jar"}, 2).err, HasSubstr("pass --force"));
  dexlab({"init", "my app.jar", "--force"});
  EXPECT_THAT(dexlab({"sweep", "HEAD"}, 1).err, HasSubstr("write ${DEXLAB_SUITE_DIR}/my app.jar"));
  EXPECT_THAT(dexlab({"run", "--iterations", "1", "--phases"}).out, HasSubstr("Build SSA"));
  EXPECT_THAT(stored(), ElementsAre("First MyApp failed", "First MyApp ok"));
}

TEST_F(LabCommandsTest, ASweepCanBeThinnedOut) {
  for (const char* title : {"2", "3", "4", "5", "6"}) commit(title, title);
  dexlab({"sweep", "main", "--every", "2", "--last", "2", "--benchmark", "A"});
  EXPECT_THAT(stored(), ElementsAre("4 A ok", "6 A ok"));
  EXPECT_THAT(store().commits(), SizeIs(6));
  EXPECT_THAT(dexlab({"sweep", "main..main"}, 2).err, HasSubstr("holds no commit"));
  EXPECT_THAT(dexlab({"sweep", "nope..main"}, 2).err, HasSubstr("names no commit"));
}

TEST_F(LabCommandsTest, AnInterruptedRunKeepsWhatFinished) {
  const testing::RunResult result = interrupt({"run"}, first, SIGINT);
  EXPECT_EQ(result.status, 128 + SIGINT);
  EXPECT_THAT(result.out, HasSubstr("\nA "));
  EXPECT_THAT(stored(), ElementsAre("First A ok"));
  EXPECT_TRUE(fs::is_empty(dir / "tmp"));

  EXPECT_THAT(dexlab({"run", "--skip-existing"}).err, HasSubstr("Skipped 1 result"));
  EXPECT_THAT(stored(), ElementsAre("First A ok", "First B ok"));
  dexlab({"run", "--skip-existing", "--machine", "other"});
  EXPECT_THAT(stored(), SizeIs(4));
}

TEST_F(LabCommandsTest, OnlyCleanRunsOnTheMainLineAreBaselines) {
  git({"tag", "-a", "-m", "Release", "v1"});
  commit("Second", "2");
  auto run = [&] {
    dexlab({"run", "--benchmark", "B"});
    const history::Run stored = last_run();
    return std::tuple(stored.line, stored.branch, stored.dirty);
  };
  EXPECT_EQ(run(), std::tuple(Line::kMain, "main", false));
  write_file(repository / "source", "edited");
  EXPECT_EQ(run(), std::tuple(Line::kMain, "main", true));
  git({"checkout", "--quiet", "--force", "v1"});
  EXPECT_EQ(run(), std::tuple(Line::kMain, "main", false));
  commit("On no branch", "3");
  EXPECT_EQ(run(), std::tuple(Line::kTry, "", false));
  git({"checkout", "--quiet", "-b", "topic/x"});
  EXPECT_EQ(run(), std::tuple(Line::kBranch, "topic/x", false));
  EXPECT_THAT(store().points(store().series().at(0).id, {.baselines_only = true}), SizeIs(2));

  dexlab({"sweep", "v1", "--benchmark", "A"});
  EXPECT_EQ(last_run().commit, first);
}

TEST_F(LabCommandsTest, AShallowCloneIsMeasuredAndLinksUpLater) {
  const std::string second = commit("Second", "2");
  const fs::path origin = std::exchange(repository, dir / "shallow");
  testing::output_of(
      {"git", "clone", "--quiet", "--depth=1", "file://" + origin.string(), repository});
  git({"checkout", "--quiet", "--detach"});
  dexlab({"run"});
  dexlab({"sweep", "HEAD", "--machine", "other"});
  EXPECT_TRUE(last_run().can_be_baseline());

  git({"fetch", "--quiet", "--unshallow"});
  dexlab({"run"});
  EXPECT_THAT(store().find_commit(second)->parents, ElementsAre(first));
  EXPECT_EQ(store().commits().at(0).hash, first);
}

TEST_F(LabCommandsTest, ResultsOutliveARebaseAndCanBeCompared) {
  dexlab({"run"});
  const std::string gone = commit("Rebased away", "12345");
  dexlab({"run"});
  git({"reset", "--quiet", "--hard", first});
  git({"reflog", "expire", "--expire=now", "--all"});
  git({"gc", "--quiet", "--prune=now"});

  const std::string text = dexlab({"compare", "HEAD", gone.substr(0, 8)}).out;
  EXPECT_THAT(text, HasSubstr("Rebased away"));
  EXPECT_THAT(text,
              ::testing::ContainsRegex("output_size +4 B +5 B +1.250 +exact +\\+25.0% +worse"));
  EXPECT_THAT(dexlab({"compare", "HEAD", "nope"}, 2).err, HasSubstr("has no runs of 'nope'"));
}

TEST_F(LabCommandsTest, TwoToolchainsAreComparedWithAnInterval) {
  write_file(repository / "dexlab.toml", R"(
    toolchain.old.env.TIME = "10"
    toolchain.new.env.TIME = "20"
    [benchmark.A]
    toolchains = ["old", "new"]
    command = '''
    echo >> count
    echo "{\"metrics\": {\"wall_time\": ${TIME}0$(( $(wc -l < count) % 10 ))}}" > "$DEXLAB_REPORT"'''
    [benchmark.Unrelated]
    command = "false")");
  const auto json = nlohmann::json::parse(
      dexlab({"compare", "old", "new", "--iterations", "8", "--metric", "wall_time", "--json"})
          .out);
  ASSERT_THAT(json["comparisons"], SizeIs(1));
  const auto& row = json["comparisons"][0];
  EXPECT_NEAR(row["ratio"], 2, 0.02);
  EXPECT_LT(row["interval"][0], row["interval"][1]);
  EXPECT_EQ(row["direction"], "regression");
  EXPECT_FALSE(fs::exists(repository / ".dexlab"));
}

TEST_F(LabCommandsTest, TwoJobsWriteOneHistoryAtOnce) {
  testing::Process one(command({"run", "--no-build", "--benchmark", "B"}), options());
  testing::Process two(command({"run", "--no-build", "--benchmark", "B"}), options());
  EXPECT_EQ(one.wait().status, 0);
  EXPECT_EQ(two.wait().status, 0);
  EXPECT_THAT(stored(), ElementsAre("First B ok", "First B ok"));
}

TEST_F(LabCommandsTest, ShardsAreGatheredAndExported) {
  dexlab({"run", "--shard", "1/2", "--db", "1.db"});
  dexlab({"run", "--shard", "2/2", "--db", "2.db"});
  dexlab({"import", "1.db", "2.db", "1.db"});
  EXPECT_THAT(stored(), ElementsAre("First A ok", "First B ok"));
  EXPECT_THAT(dexlab({"export", "--format", "csv"}).out,
              HasSubstr(first + ",A,output_size,4,bytes,"));
  EXPECT_THAT(dexlab({"export", "--format", "csv", "--benchmark", "C"}, 2).err,
              HasSubstr("which has A, B"));
  dexlab({"export", "--format", "site", "--output", "site"});
  EXPECT_TRUE(fs::exists(repository / "site/index.html"));
  dexlab({"export", "--format", "csv", "--output", ".dexlab/history.db"}, 2);
  for (const char* shard : {"0/2", "3/2", "2", "1/", "/2", "1/2x"})
    dexlab({"run", "--shard", shard}, 2);
}

TEST_F(LabCommandsTest, ImportTakesCommitsFromGitAndIsAllOrNothing) {
  const std::string second = commit("Second", "2");
  dir.write("values.json", R"([{"name": "V", "value": 1, "unit": "s"}])");
  dir.write("table.csv", fmt::format("commit,T (ms)\n{},1\n", first.substr(0, 8)));
  dexlab({"import", "../values.json", "dexlab.toml"}, 2);
  EXPECT_THAT(stored(), SizeIs(0));
  EXPECT_THAT(dexlab({"import", "../values.json", "../table.csv"}).out,
              HasSubstr("1 sample on " + history::short_hash(second)));
  EXPECT_THAT(stored(), ElementsAre("First T ok", "Second V ok"));
}

TEST_F(LabCommandsTest, TheSummaryCanBeASumAndAFailureExitsWithOne) {
  write_file(repository / "dexlab.toml", R"(
    iterations = 3
    benchmark.A.command = '''echo '{"metrics": {"wall_time": 2000000}}' > "$DEXLAB_REPORT"'''
    benchmark.B.command = "echo the cause; false")");
  EXPECT_THAT(dexlab({"run", "--benchmark", "A"}).out, HasSubstr(" 2.00 ms "));
  const testing::RunResult result = dexlab({"run", "--summary", "sum"}, 1);
  EXPECT_THAT(result.out, HasSubstr(" 6.00 ms "));
  EXPECT_THAT(result.err, HasSubstr("the cause"));
  EXPECT_EQ(nlohmann::json::parse(dexlab({"run", "--json"}, 1).out)["results"][1]["status"],
            "failed");
}

TEST(CommitUrl, ComesFromTheRemoteWithoutItsPassword) {
  for (const char* remote : {"git@github.com:a/b.git", "https://user:secret@github.com/a/b/",
                             "ssh://git@github.com:22/a/b.git"}) {
    EXPECT_EQ(bench::commit_url_of_remote(remote), "https://github.com/a/b/commit/{hash}");
  }
  EXPECT_EQ(bench::commit_url_of_remote("https://r8.googlesource.com/r8"),
            "https://r8.googlesource.com/r8/+/{hash}");
  EXPECT_EQ(bench::commit_url_of_remote("/srv/git/b.git"), "");
}

}  // namespace
}  // namespace dexlab::cli
