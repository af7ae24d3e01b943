#include "lab/history/import_fixture.h"
#include "lab/history/timeline.h"

namespace dexlab::history {
namespace {

using ::testing::DoubleEq;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

std::filesystem::path sample(const std::string& name) {
  return testing::shared_data("results") / name;
}

TEST_F(ImportTest, EveryRealFileImportsOnce) {
  SKIP_WITHOUT_SHARED_DATA();
  size_t files = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(sample(""))) {
    if (entry.is_directory() || entry.path().filename().string().starts_with("LICENSE")) continue;
    store = Store::open(dir / fmt::format("{}.db", ++files));
    EXPECT_GT(import_file(entry).new_samples, 0) << entry;
  }
  EXPECT_GE(files, 24);
}

TEST_F(ImportTest, MetrosHistoryKeepsItsOrderAndItsRepeats) {
  SKIP_WITHOUT_SHARED_DATA();
  const ImportSummary summary = import_file(sample("metro/data.js"));
  EXPECT_EQ(summary.new_samples, 786);
  EXPECT_EQ(summary.commits, 784);
  const Measurement times = series("Build Time");
  EXPECT_EQ(times.unit, "ns");
  EXPECT_THAT(std::span(times.samples).first(3), ElementsAre(17333.696e6, 17433.09e6, 17154.59e6));
  EXPECT_THAT(store.runs_at("292c7a8d~1"), SizeIs(2));
  const Commit last = store.commits().back();
  EXPECT_EQ(short_hash(last.hash), "d6a4e4f1e0");
  EXPECT_THAT(last.url, HasSubstr("/commit/"));
}

TEST_F(ImportTest, RealHarnessFilesHaveTheirValuesUnitsAndDirections) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const char* name : {"google-benchmark/test1_run1.json", "google-benchmark/test3_run0.json",
                           "google-benchmark/test4_run0.json", "bencher/hyperfine-two.json",
                           "github-action-benchmark/jmh_output_2.json",
                           "github-action-benchmark/customSmallerIsBetter_output.json",
                           "androidx/09-12-2024-msr-enabled.json", "r8/benchmark_data.json"}) {
    import_file(sample(name));
  }
  EXPECT_THAT(series("BM_NotBadTimeUnit").samples, ElementsAre(0.4e9));
  EXPECT_THAT(series("BM_Two", "cpu_time").samples, ElementsAre(90, 86));
  EXPECT_THAT(series("whocares").samples, IsEmpty());
  EXPECT_EQ(series("whocares", "cpu_time.zz"),
            (Measurement{"cpu_time.zz", "%", Better::kLower, {10}}));
  EXPECT_THAT(series("sleep 0.1").samples.at(0), DoubleEq(105868768.72));

  const Measurement jmh = series(
      "org.openjdk.jmh.samples.JMHSample_01_HelloWorld.wellHelloThere (paramA=17, paramB=33)",
      "throughput");
  EXPECT_EQ(std::tie(jmh.unit, jmh.better), std::tuple("ops/s", Better::kHigher));
  EXPECT_THAT(jmh.samples, ElementsAre(3376842765.688582, 3376519888.95058, 3375353964.729294));
  EXPECT_THAT(series("My Custom Smaller Is Better Benchmark - Memory Used", "size").samples,
              ElementsAre(1e8));

  const std::string click = "sh.measure.benchmark.ViewClickBenchmark.clickWithSnapshot";
  EXPECT_EQ(series(click, "memoryHeapSizeMaxKb").samples.at(0), 11496 * 1024);
  EXPECT_EQ(series(click, "frameOverrunMs").samples.at(0), -8784758);
  EXPECT_THAT(series("TiviApp", "instruction_size").samples, ElementsAre(2, 2, 2));
  EXPECT_EQ(store.find_commit("e6a33325")->time, 1717672064);
}

TEST_F(ImportTest, NanosecondsThenMicrosecondsAreOneSeries) {
  import_text(R"([{"name": "B", "value": 990, "unit": "ns"}])");
  import_text(R"([{"name": "B", "value": "1.1", "unit": "us"}])");
  import_text(R"([{"name": "B", "value": 1200, "unit": "ns/op\t 24 B/op"}])");
  EXPECT_THAT(series("B").samples, ElementsAre(990, 1100, 1200));
}

TEST_F(ImportTest, TheSameNumbersAtAnotherCommitAreNew) {
  for (const char* commit : {"c1", "c2"}) {
    import_text(
        R"([{"name": "B", "value": 5, "unit": "score"}])",
        {.better = Better::kHigher, .default_run = [&] { return history::Run{.commit = commit}; }});
  }
  EXPECT_EQ(series("B", "value"), (Measurement{"value", "score", Better::kHigher, {5, 5}}));
}

TEST_F(ImportTest, AGuessedDirectionIsPointedOutAndCanBeCorrected) {
  const std::string text = R"([{"name": "B", "value": 5, "unit": "points"}])";
  EXPECT_THAT(import_text(text).notes, ElementsAre(HasSubstr("'points'")));
  EXPECT_THAT(import_text(text, {.better = Better::kHigher}).notes, IsEmpty());
  import_text(text);
  EXPECT_EQ(series("B", "value"), (Measurement{"value", "points", Better::kHigher, {5}}));
}

TEST_F(ImportTest, AGrowingHistoryAddsOnlyItsNewRunsEvenWithEqualValues) {
  auto entry = [](int second) {
    return fmt::format(
        R"({{"commit": {{"id": "c1", "message": "Title\nBody"}}, "date": 170000000{}000,
        "tool": "customBiggerIsBetter", "benches": [{{"name": "B", "value": 5, "unit": "x"}}]}})",
        second);
  };
  auto file = [](const std::string& entries) {
    return "window.BENCHMARK_DATA = {\"entries\": {\"S\": [" + entries + "]}};\n";
  };
  import_text(file(entry(1)));
  EXPECT_EQ(import_text(file(entry(1) + "," + entry(2))).new_results, 1);
  EXPECT_EQ(series("B", "value"), (Measurement{"value", "x", Better::kHigher, {5, 5}}));
  EXPECT_EQ(store.find_commit("c1")->title, "Title");
}

TEST_F(ImportTest, GoogleBenchmarksAggregatesErrorsAndNaN) {
  import_text(R"({"context": {}, "benchmarks": [
    {"name": "A", "run_name": "A", "real_time": 1, "cpu_time": NaN, "time_unit": "ms", "bytes_per_second": 9},
    {"name": "A_mean", "run_name": "A", "aggregate_name": "mean", "real_time": 99, "time_unit": "ms"},
    {"name": "NaN_stddev", "run_name": "NaN", "aggregate_name": "stddev", "real_time": 99},
    {"name": "NaN_mean", "run_name": "NaN", "aggregate_name": "mean", "real_time": 2},
    {"name": "C", "error_occurred": true, "error_message": "no disk", "real_time": 0}]})");
  EXPECT_THAT(series("A").samples, ElementsAre(1e6));
  EXPECT_THAT(series("A", "cpu_time").samples, IsEmpty());
  EXPECT_EQ(series("A", "bytes_per_second").better, Better::kHigher);
  EXPECT_THAT(series("NaN").samples, ElementsAre(2));
  EXPECT_THAT(series("C").samples, IsEmpty());
  EXPECT_EQ(store.results(store.runs().at(0).id).at(2).message, "no disk");
}

TEST_F(ImportTest, JmhsModesAndProfilers) {
  import_text(R"([
    {"benchmark": "B", "mode": "avgt", "primaryMetric": {"scoreUnit": "us/op", "rawData": [[1, 2], [3, "NaN"]]},
     "secondaryMetrics": {"·gc.alloc.rate": {"scoreUnit": "MB/sec", "score": 4}}},
    {"benchmark": "B", "mode": "sample",
     "primaryMetric": {"scoreUnit": "ns/op", "rawDataHistogram": [[[[10, 3], [50, 1]]]]}}])");
  EXPECT_THAT(series("B").samples, ElementsAre(1000, 2000, 3000));
  EXPECT_THAT(series("B", "sampled_time").samples, ElementsAre(20));
  EXPECT_EQ(series("B", "gc.alloc.rate"),
            (Measurement{"gc.alloc.rate", "bytes/s", Better::kLower, {4e6}}));
}

TEST_F(ImportTest, ALongTableAsASpreadsheetSavesIt) {
  import_text(
      "\xEF\xBB\xBFOur results\r\n\r\nCommit;Date;Benchmark;Value;Unit\r\n"
      "new;2024-02-01;B;1,1;us\r\n;;;;\r\nold;2024-01-01;B;990;ns\r\nold;2024-01-01;B;NaN;ns\r\n");
  EXPECT_THAT(series("B").samples, ElementsAre(990, 1100));
  EXPECT_THAT(store.find_commit("new")->parents, ElementsAre("old"));
}

TEST_F(ImportTest, AWideTableHasABenchmarkInEachColumn) {
  const ImportSummary summary =
      import_text("commit,Guava (ms),Speed [ops/s],remark\n100,5,7,a\n101,,8,b\n102,6,9,c\n");
  EXPECT_THAT(series("Guava").samples, ElementsAre(5e6, 6e6));
  EXPECT_EQ(series("Speed", "throughput").better, Better::kHigher);
  EXPECT_THAT(summary.notes, ElementsAre(HasSubstr("'remark'")));
}

TEST_F(ImportTest, BadFilesNameTheCauseAndAddNothing) {
  EXPECT_THAT(complaint(""), HasSubstr("results: the file is empty"));
  EXPECT_THAT(complaint("{\n\"results\": ["), HasSubstr("line 2"));
  EXPECT_THAT(complaint(R"({"a": 1})"), HasSubstr("is JSON, but not of"));
  EXPECT_THAT(complaint("[]"), HasSubstr("holds no results"));
  EXPECT_THAT(complaint(std::string(100000, '[') + std::string(100000, ']')),
              HasSubstr("is JSON, but not"));
  EXPECT_THAT(complaint(R"([{"name": "B", "value": 1}, {"name": "B", "value": "fast"}])"),
              HasSubstr("'fast' is not a number"));
  EXPECT_THAT(complaint("Dear reader,\nhello\n"), HasSubstr("is no known format"));
  EXPECT_THAT(complaint("commit,date,value\na,2024-01-01,1\nb,01/02/2024,2\n"),
              HasSubstr("line 3: cannot tell the date '01/02/2024'"));
  EXPECT_THAT(complaint("commit,benchmark,value\na,B,1\n,B,2\n"),
              HasSubstr("line 3: the commit is missing"));
  EXPECT_THAT(store.commits(), IsEmpty());
}

TEST_F(ImportTest, ShardsMergeWithEverythingTheyHold) {
  for (const std::string benchmark : {"A", "B"}) {
    Store shard = Store::open(dir / benchmark);
    shard.add_commits(std::vector<Commit>{{.hash = "c2", .title = "Two", .parents = {"c1"}}});
    shard.add_result(shard.add_run({.commit = "c2", .machine = "m"}),
                     {.benchmark = benchmark,
                      .measurements = {{"wall_time", "ns", Better::kLower, {1, 2}, {3}}},
                      .timing = Phase{.title = "D8", .samples = {1, 2}},
                      .classes = {{"C", 1, 2}}});
    shard.accept({.commit = "c2", .note = "by " + benchmark, .time = benchmark == "A" ? 2 : 1});
    EXPECT_EQ(import_file(dir / benchmark).new_samples, 2);
  }
  EXPECT_EQ(series("B"), (Measurement{"wall_time", "ns", Better::kLower, {1, 2}, {3}}));
  const int64_t id = store.results(store.runs().at(1).id).at(0).id;
  EXPECT_EQ(store.timing(id)->title, "D8");
  EXPECT_THAT(store.classes(id), ElementsAre(ClassSize{"C", 1, 2}));
  EXPECT_EQ(store.find_commit("c2")->title, "Two");
  EXPECT_EQ(store.acceptances().at(0).note, "by A");
  EXPECT_EQ(import_file(store.path()).new_results, 0);
}

TEST_F(ImportTest, HistoriesThatImportedOneFileMergeWithoutDoubles) {
  import_text("commit,benchmark,value\nc1,B,1\n");
  Store other = Store::open(dir / "other.db");
  import_results(other, dir / "results", {});
  EXPECT_EQ(import_file(other.path()).new_results, 0);
}

TEST_F(ImportTest, OnlyAHashCanBeAbbreviated) {
  import_text("commit,A\nv2.0-rc1,5\n10001,6\nabcdef012,7\nface-lift,8\n");
  for (const char* name : {"v2.0", "1000", "face"}) EXPECT_FALSE(store.find_commit(name)) << name;
  EXPECT_EQ(store.find_commit("abcd").value().hash, "abcdef012");
}

TEST_F(ImportTest, AStatedDirectionReplacesAGuessedOne) {
  import_text("commit,benchmark,value\nc1,B,5\n");
  const std::string revision = read_revision(store);
  import_text("commit,benchmark,value\nc1,B,5\n", {.better = Better::kHigher});
  EXPECT_NE(read_revision(store), revision);
  import_text("commit,benchmark,value,better\nc2,B,6,lower\n");
  EXPECT_EQ(series("B", "value").better, Better::kLower);
  import_text("commit,benchmark,value,better\nc1,B,7,higher\n");
  EXPECT_EQ(series("B", "value").better, Better::kLower);

  store = Store::open(dir / "other.db");
  import_file(dir / "history.db", {.better = Better::kHigher});
  EXPECT_EQ(series("B", "value").better, Better::kHigher);
}

TEST_F(ImportTest, NoColumnOfMeasurementsIsDropped) {
  const ImportSummary summary =
      import_text("commit,Run,Index,Position,iteration\na,412,7,90,1\nb,398,9,80,2\n");
  EXPECT_THAT(series("Run", "value").samples, ElementsAre(412, 398));
  EXPECT_THAT(series("Index", "value").samples, ElementsAre(7, 9));
  EXPECT_THAT(series("Position", "value").samples, ElementsAre(90, 80));
  EXPECT_THAT(summary.notes, ElementsAre(HasSubstr("'iteration'")));

  import_text("commit,benchmark,value,unit,retries\na,B,2,ms,8\n");
  EXPECT_THAT(series("B").samples, ElementsAre(2e6));
  EXPECT_EQ(series("B", "retries"), (Measurement{"retries", "", Better::kLower, {8}}));
}

TEST_F(ImportTest, ARowOfUnitsGivesTheColumnsTheirs) {
  import_text("commit,benchmark,wall_time,dex_size\n,,ms,(KiB)\na,B,412,2\n");
  EXPECT_THAT(series("B").samples, ElementsAre(412e6));
  EXPECT_THAT(series("B", "dex_size").samples, ElementsAre(2048));
  import_text("commit,Guava (cold)\n-,s\na,2\n");
  EXPECT_THAT(series("Guava (cold)").samples, ElementsAre(2e9));
  EXPECT_THAT(complaint("commit,Guava (ms)\n-,s\na,2\n"), HasSubstr("keep one"));
}

}  // namespace
}  // namespace dexlab::history
