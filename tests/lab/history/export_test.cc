#include "lab/history/export.h"

#include <nlohmann/json.hpp>

#include "lab/history/import_fixture.h"
#include "support/files/files.h"

namespace dexlab::history {
namespace {

using nlohmann::json;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

bool everything(const Run& /*run*/, const Result& /*result*/) { return true; }

constexpr const char* kAggregate = R"([
  {"author": "Cy", "hash": "c3", "submitted": 1700000100, "title": "Dated before its parent", "benchmarks": {
    "App": {"benchmark_name": "App", "warmup": [{"runtime": 9000}, {}], "results": [
      {"code_size": 900, "gc_old_count": 0, "gc_old_time": 0, "gc_young_count": 4, "gc_young_time": 5000000,
       "ins_code_size": 120, "composable_code_size": 7, "dex_string_data_size": 44,
       "dex_annotation_set_refs_size": 0, "oat_code_size": 4096, "runtime": 123456789012, "resource_size": 3,
       "future_key": 1},
      {"runtime": 4900, "code_size": 904}, {}]},
    "NoOat": {"benchmark_name": "NoOat", "results": [{"oat_code_size": -1, "runtime": 5}, {"runtime": 6}]}}},
  {"author": "Bo", "hash": "c2", "submitted": 1700000200, "title": "Unmeasured", "benchmarks": {}},
  {"author": "Ada", "hash": "c1", "submitted": 1700000000, "title": "First", "benchmarks": {
    "App": {"benchmark_name": "App", "results": [{"runtime": 5100}]}}},
  {"author": "Di", "hash": "r10", "submitted": 1600000000, "title": "Version", "version": "8.10.1-dev",
   "benchmarks": {"App": {"benchmark_name": "App", "results": [{"runtime": 1}]}}},
  {"author": "Di", "hash": "r9", "submitted": 1800000000, "title": "Version", "version": "8.9.2-dev",
   "benchmarks": {"App": {"benchmark_name": "App", "results": [{"runtime": 2}]}}}])";

constexpr const char* kTries = R"([
  {"author": "Ed", "hash": "t1", "submitted": 1700000300, "title": "Try", "parent_hash": "c2",
   "benchmarks": {"App": {"benchmark_name": "App", "results": [{"runtime": 3}]}}}])";

class ExportTest : public ImportTest {
 protected:
  json exported(const std::string& name) { return json::parse(read_file(dir / "out" / name)); }
};

TEST_F(ExportTest, R8sAggregatesSurviveWithEveryValue) {
  import_file(dir.write("r8_benchmark_data.json", kAggregate));
  import_file(dir.write("r8_benchmark_try_data.json", kTries));
  EXPECT_THAT(series("App", "dex_size").samples, ElementsAre(900, 904, 900));
  EXPECT_THAT(series("App", "section.StringData").samples, ElementsAre(44, 44, 44));
  EXPECT_THAT(series("App").warmups, ElementsAre(9000, 9000));
  EXPECT_THAT(series("NoOat", "oat_size").samples, IsEmpty());
  EXPECT_FALSE(store.runs_at("t1").at(0).can_be_baseline());
  EXPECT_FALSE(store.runs_at("r9").at(0).can_be_baseline());

  export_r8(store, everything, dir / "out");
  EXPECT_EQ(exported("r8_benchmark_data.json"), json::parse(kAggregate));
  EXPECT_EQ(exported("r8_benchmark_try_data.json"), json::parse(kTries));
  EXPECT_EQ(exported("d8_benchmark_data.json"), json::array());
  EXPECT_EQ(exported("App/r8-full/c3/result.json"),
            json::parse(kAggregate)[0]["benchmarks"]["App"]);
  EXPECT_EQ(exported("try/App/r8-full/t1/result.json")["results"][0]["runtime"], 3);
  EXPECT_EQ(exported("branches/8.10/App/r8-full/r10/result.json")["results"][0]["runtime"], 1);
  EXPECT_EQ(import_file(dir / "out").new_results, 0);

  store = Store::open(dir / "fresh.db");
  EXPECT_EQ(import_file(dir / "out").new_results, 6);
  remove_all(dir / "out");
  export_r8(store, everything, dir / "out");
  EXPECT_EQ(exported("r8_benchmark_data.json"), json::parse(kAggregate));
}

TEST_F(ExportTest, AnArchivesPathsTellCommitTargetAndLine) {
  const std::string result = R"({"benchmark_name": "App", "results": [{"runtime": 1}]})";
  for (const char* folder : {"App/d8/c1", "try/App/d8/c2", "branches/9.4/App/r8-full/c3"}) {
    dir.write(fmt::format("bucket/{}/result.json", folder), result);
  }
  dir.write("bucket/App/d8/c1/meta", "Produced by: a bot");
  EXPECT_EQ(import_file(dir / "bucket").new_results, 3);
  EXPECT_EQ(import_file(dir / "bucket/App/d8/c1/result.json").new_results, 0);
  EXPECT_EQ(store.runs_at("c1").at(0).toolchain, "d8");
  EXPECT_EQ(store.runs_at("c2").at(0).line, Line::kTry);
  EXPECT_EQ(store.runs_at("c3").at(0).branch, "9.4");
}

TEST_F(ExportTest, EachProcessOfAMergedResultHasItsOwnFirstIteration) {
  import_text(R"({"benchmark_name": "A", "results": [
    {"code_size": 9, "gc_old_count": 1, "runtime": 5}, {"runtime": 6},
    {"code_size": 9, "gc_old_count": 2, "runtime": 7}, {"runtime": 8}]})");
  EXPECT_THAT(series("A", "gc_old_count").samples, ElementsAre(1, 1, 2, 2));
}

class AwkwardNamesTest : public ExportTest {
 protected:
  AwkwardNamesTest() {
    store.add_commits(std::vector<Commit>{
        {.hash = "c1", .author = "@me", .title = "a, \"b\"", .time = 1700000000}});
    const int64_t run =
        store.add_run({.commit = "c1", .toolchain = "dexlab", .machine = "m", .time = 1700000001});
    for (const std::string& name : names) {
      store.add_result(run,
                       {.benchmark = name,
                        .measurements = {{"wall_time", "ns", Better::kLower, {0.1, -2e20}, {7}}}});
    }
  }

  std::vector<std::string> names = {"AppNoJ$", "a/b c", "<b>x</b>", "=1+1",
                                    "..",      "../up", "50%41",    "é;\nx"};
};

TEST_F(AwkwardNamesTest, StayTextInCsv) {
  const std::string csv = export_csv(store, everything, true);
  EXPECT_THAT(csv, ::testing::StartsWith("commit,benchmark,metric,value,unit,"));
  EXPECT_THAT(csv, ::testing::Not(HasSubstr(",=1+1")));
  EXPECT_EQ(import_text(csv).new_results, 0);
  EXPECT_THAT(export_csv(store, everything, false), ::testing::Not(HasSubstr("wall_time,7,")));

  store = Store::open(dir / "fresh.db");
  import_text(csv);
  for (const std::string& name : names)
    EXPECT_THAT(series(name).samples, ElementsAre(0.1, -2e20)) << name;
  EXPECT_EQ(export_csv(store, everything, true), csv);
}

TEST_F(AwkwardNamesTest, StayTextInPaths) {
  export_r8(store, everything, dir / "deep/out");
  EXPECT_THAT(std::vector(std::filesystem::directory_iterator(dir / "deep"), {}), SizeIs(1));
  store = Store::open(dir / "fresh.db");
  EXPECT_EQ(import_file(dir / "deep/out").new_results, names.size());
  for (const std::string& name : names)
    EXPECT_THAT(series(name).samples, ElementsAre(0.1, -2e20)) << name;
}

TEST_F(AwkwardNamesTest, R8sLayoutNeverMixesMachines) {
  store.add_result(store.add_run({.commit = "c1", .machine = "other"}),
                   {.benchmark = "B", .measurements = {{"wall_time", "ns", Better::kLower, {1}}}});
  EXPECT_THAT([&] { export_r8(store, everything, dir / "out"); },
              ::testing::ThrowsMessage<Error>(HasSubstr("--machine")));
  EXPECT_EQ(
      export_r8(
          store, [](const auto& run, const auto&) { return run.machine == "other"; }, dir / "out"),
      9);
}

TEST_F(ExportTest, AnExportKeepsOtherPagesAndEachOfItsFilesImports) {
  import_file(dir.write("r8_benchmark_data.json", kAggregate));
  dir.write("out/d8_benchmark_data.json", kTries);
  export_r8(store, everything, dir / "out");
  EXPECT_EQ(exported("d8_benchmark_data.json"), json::parse(kTries));
  EXPECT_EQ(exported("build_benchmark_data.json"), json::array());
  EXPECT_EQ(import_file(dir / "out/build_benchmark_data.json").new_results, 0);
}

TEST_F(ExportTest, AnArchiveReplacesOnlyTheAggregatedResultsThatItHas) {
  dir.write("bucket/r8_benchmark_data.json", kAggregate);
  dir.write("bucket/App/r8-full/c3/result.json",
            R"({"benchmark_name": "App", "results": [{"runtime": 7}]})");
  dir.write("bucket/App/d8/c1/result.json",
            R"({"benchmark_name": "App", "results": [{"runtime": 8}]})");
  const ImportSummary summary = import_file(dir / "bucket");
  EXPECT_EQ(summary.new_results, 6);
  EXPECT_THAT(summary.notes, IsEmpty());
  EXPECT_THAT(series("NoOat").samples, ElementsAre(5, 6));
  EXPECT_THAT(store.runs_at("c1"), SizeIs(2));
}

TEST_F(ExportTest, AnArchiveWithoutAnOrderIsPointedOut) {
  dir.write("bucket/App/d8/c1/result.json",
            R"({"benchmark_name": "App", "results": [{"runtime": 8}]})");
  EXPECT_THAT(import_file(dir / "bucket").notes, ElementsAre(HasSubstr("arbitrary")));
}

class R8PagesTest : public ExportTest {
 protected:
  void measure(const Commit& commit, const std::string& benchmark,
               const std::string& tool = "D8 9") {
    store.add_commits({&commit, 1});
    store.add_result(store.add_run({.commit = commit.hash, .toolchain = "google", .time = ++clock}),
                     {.benchmark = benchmark,
                      .measurements = {{"wall_time", "ns", Better::kLower, {1}}},
                      .timing = Phase{.title = tool, .samples = {1}}});
  }

  /// "COMMIT:BENCHMARK,BENCHMARK," for each entry.
  std::vector<std::string> export_page(const std::string& page) {
    export_r8(store, everything, dir / "out");
    std::vector<std::string> entries;
    for (const json& entry : exported(page + "_benchmark_data.json")) {
      entries.push_back(entry["hash"].get<std::string>() + ":");
      for (const auto& benchmark : entry["benchmarks"].items())
        entries.back() += benchmark.key() + ",";
    }
    return entries;
  }

  int64_t clock = 0;
};

TEST_F(R8PagesTest, ThePageIsThatOfTheToolThatRan) {
  measure({.hash = "a"}, "Dex");
  measure({.hash = "a"}, "Shrink", "R8 9.4.17");
  store.add_result(store.runs().at(0).id,
                   {.benchmark = "Untimed",
                    .measurements = {{"dex_size", "bytes", Better::kLower, {1}}},
                    .conditions = {.tool = "R8"}});
  EXPECT_THAT(export_page("d8"), ElementsAre("a:Dex,"));
  EXPECT_THAT(export_page("r8"), ElementsAre("a:Shrink,Untimed,"));
}

TEST_F(R8PagesTest, RebasedCommitsAreLeftOutButNotThoseOfAShallowClone) {
  measure({.hash = "early", .time = 5, .parents = {"unknown"}}, "B");
  measure({.hash = "a", .time = 10}, "B");
  measure({.hash = "old", .time = 30, .parents = {"a"}}, "B");
  EXPECT_THAT(export_page("d8"), ElementsAre("old:B,", "a:B,", "early:B,"));
  measure({.hash = "new", .time = 20, .parents = {"a"}}, "B");
  EXPECT_THAT(export_page("d8"), ElementsAre("new:B,", "a:B,", "early:B,"));
}

TEST_F(R8PagesTest, AnAggregateKeepsItsOtherBenchmarksAndCommits) {
  measure({.hash = "a", .time = 10}, "Theirs");
  measure({.hash = "c", .time = 30, .parents = {"a"}}, "Theirs");
  export_page("d8");
  store = Store::open(dir / "other.db");
  measure({.hash = "b", .time = 20}, "Ours");
  measure({.hash = "c", .time = 30, .parents = {"b"}}, "Ours");
  EXPECT_THAT(export_page("d8"), ElementsAre("c:Ours,Theirs,", "b:Ours,", "a:Theirs,"));

  dir.write("out/d8_benchmark_data.json", "my notes");
  EXPECT_THAT([&] { export_page("d8"); },
              ::testing::ThrowsMessage<Error>(HasSubstr("not be replaced")));
}

}  // namespace
}  // namespace dexlab::history
