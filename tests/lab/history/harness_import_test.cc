// Other tools' files: what differs stays apart, and nothing is dropped or misread.
#include <cstring>

#include "lab/history/import_fixture.h"

namespace dexlab::history {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::UnorderedElementsAre;

class HarnessImportTest : public ImportTest {
 protected:
  std::vector<std::string> names() const {
    std::vector<std::string> all;
    for (const Series& one : store.series()) all.push_back(one.benchmark + "/" + one.metric);
    return all;
  }

  ImportSummary import_action(const std::string& tool, const std::string& benches) {
    return import_text(fmt::format(
        R"({{"entries": {{"S": [{{"commit": {{"id": "c"}}, "date": 1700000000, "tool": "{}",
        "benches": [{}]}}]}}}})",
        tool, benches));
  }
};

TEST_F(HarnessImportTest, HyperfinesParametersAndNamesakesStayApart) {
  const ImportSummary summary = import_text(R"({"results": [
    {"command": "zip", "times": [1], "parameters": {"level": "1"}},
    {"command": "zip", "times": [2], "parameters": {"level": "9"}},
    {"command": "make -j4", "times": [3], "parameters": {"jobs": "4"}},
    {"command": "make -j4", "times": [4], "parameters": {"jobs": "4"}}]})");
  EXPECT_THAT(series("zip (level=1)").samples, ElementsAre(1e9));
  EXPECT_THAT(series("zip (level=9)").samples, ElementsAre(2e9));
  EXPECT_THAT(series("make -j4").samples, ElementsAre(3e9));
  EXPECT_THAT(series("make -j4 #2").samples, ElementsAre(4e9));
  EXPECT_THAT(summary.notes, ElementsAre(HasSubstr("kept apart")));
}

TEST_F(HarnessImportTest, JmhsModesThreadsAndJvmsStayApart) {
  const auto row = [](std::string_view settings, std::string_view unit, int score) {
    return fmt::format(R"({{"benchmark": "Q", {0}, "primaryMetric": {1},
                           "secondaryMetrics": {{"take": {1}}}}})",
                       settings, fmt::format(R"({{"scoreUnit": "{}", "score": {}}})", unit, score));
  };
  import_text(fmt::format("[{},{},{},{}]", row(R"("mode": "avgt", "threads": 1)", "ns/op", 1),
                          row(R"("mode": "ss", "threads": 1)", "ns/op", 2),
                          row(R"("mode": "thrpt", "threads": 1)", "ops/s", 3),
                          row(R"("mode": "avgt", "threads": 8)", "ns/op", 4)));
  EXPECT_THAT(series("Q", "take").samples, ElementsAre(1));
  EXPECT_THAT(series("Q", "take (ss)").samples, ElementsAre(2));
  EXPECT_THAT(series("Q", "take (thrpt)").samples, ElementsAre(3));
  EXPECT_THAT(series("Q (threads=8)").samples, ElementsAre(4));

  import_text(fmt::format("[{},{}]", row(R"("mode": "avgt", "jdkVersion": "17")", "ns/op", 5),
                          row(R"("mode": "avgt", "jdkVersion": "21")", "ns/op", 6)));
  EXPECT_THAT(series("Q (jdk=21)").samples, ElementsAre(6));
}

TEST_F(HarnessImportTest, PercentilesAreKept) {
  import_text(R"([{"benchmark": "J", "mode": "sample", "primaryMetric":
    {"scoreUnit": "us/op", "score": 2, "scorePercentiles": {"50.0": 1, "99.9": 70}}}])");
  EXPECT_THAT(series("J", "p0.50").samples, ElementsAre(1e3));
  EXPECT_THAT(series("J", "p0.999").samples, ElementsAre(70e3));

  import_text(R"({"context": {}, "benchmarks": [{"name": "G", "run_name": "G", "real_time": 3},
    {"name": "G_stddev", "run_name": "G", "aggregate_name": "stddev", "real_time": 1},
    {"name": "G_p99", "run_name": "G", "aggregate_name": "p99", "real_time": 8}]})");
  EXPECT_THAT(series("G").samples, ElementsAre(3));
  EXPECT_THAT(series("G", "wall_time.p99").samples, ElementsAre(8));
}

TEST_F(HarnessImportTest, AFileThatWasReadWithFewerMetricsGainsOnlyTheOthers) {
  const auto import_frames = [&](std::string_view percentiles) {
    import_text(fmt::format(R"({{"benchmarks": [{{"className": "a.F", "name": "fling",
      "params": {{"mode": "Full"}}, "sampledMetrics": {{"frameMs": {{{} "runs": [[4, 40]]}}}}}}]}})",
                            percentiles),
                {.default_run = [] { return history::Run{.commit = "c"}; }});
  };
  import_frames("");
  import_frames(R"("P99": 40,)");
  EXPECT_THAT(series("a.F.fling (mode=Full)", "frameMs").samples, ElementsAre(4e6, 40e6));
  EXPECT_THAT(series("a.F.fling (mode=Full)", "frameMs.P99").samples, ElementsAre(40e6));
}

TEST_F(HarnessImportTest, GosFiguresProcessorsAndPackagesStayApart) {
  import_action("go", R"(
    {"name": "A", "value": 1, "unit": "ns/op\t 64 B/op\t 3 allocs/op", "extra": "9 times"},
    {"name": "A", "value": 2, "unit": "ns/op", "extra": "9 times"},
    {"name": "A", "value": 3, "unit": "ns/op", "extra": "9 times\n4 procs"},
    {"name": "B", "value": 4, "unit": "ns/op\t 8 B/op", "extra": "9 times\n4 procs"},
    {"name": "B - B/op", "value": 8, "unit": "B/op", "extra": "9 times\n4 procs"},
    {"name": "A", "value": 5, "unit": "ns/op", "extra": "9 times"})");
  EXPECT_THAT(series("A").samples, ElementsAre(1, 2));
  EXPECT_THAT(series("A - B/op", "size").samples, ElementsAre(64));
  EXPECT_THAT(series("A - allocs/op", "value").samples, ElementsAre(3));
  EXPECT_THAT(series("A (threads=4)").samples, ElementsAre(3));
  EXPECT_THAT(series("B - B/op", "size").samples, ElementsAre(8));
  EXPECT_THAT(series("A #2").samples, ElementsAre(5));
}

TEST_F(HarnessImportTest, TheActionsOtherToolsKeepEveryValue) {
  import_action(
      "googlecpp",
      R"({"name": "G", "value": 5, "unit": "us/iter", "extra": "cpu: 4 us\nthreads: 1"})");
  EXPECT_THAT(series("G", "cpu_time").samples, ElementsAre(4000));
  import_action("jmh", R"({"name": "J", "value": 1, "unit": "ns/op"},
                          {"name": "J", "value": 900, "unit": "ns/op"})");
  EXPECT_THAT(series("J #2").samples, ElementsAre(900));
  import_text(
      R"([{"name": "C", "value": 1, "unit": "%"}, {"name": "C", "value": 2, "unit": "x"}])");
  EXPECT_THAT(series("C", "value (x)").samples, ElementsAre(2));
}

TEST_F(HarnessImportTest, TheHarnessesTablesGiveTheSeriesOfTheirJson) {
  import_text(
      "\"Benchmark\";\"Mode\";\"Threads\";\"Samples\";\"Score\";\"Score Error (99,9%)\";\"Unit\";"
      "\"Param: n\"\r\n\"J\";\"avgt\";2;5;1,500000;NaN;\"us/op\";10\r\n"
      "\"J:gc.count\";\"avgt\";2;5;7,000000;NaN;\"counts\";10\r\n");
  import_text(
      "Run on (2 X 3000 MHz CPU s)\nname,iterations,real_time,cpu_time,time_unit,bytes_per_second,"
      "items_per_second,label,error_occurred,error_message\n\"G/8\",100,2.5,2,us,,,,,\n"
      "\"G/8_mean\",1,9,9,us,,,,,\n\"Bad\",,,,,,,,true,\"no disk\"\n");
  import_text("command,mean,stddev,median,user,system,min,max,parameter_n\nh,2,0,2,1,0.5,2,2,7\n");
  EXPECT_THAT(names(),
              UnorderedElementsAre("J (n=10, threads=2)/wall_time", "J (n=10, threads=2)/gc.count",
                                   "G/8/wall_time", "G/8/cpu_time", "h (n=7)/wall_time",
                                   "h (n=7)/cpu_time"));
  EXPECT_THAT(series("J (n=10, threads=2)").samples, ElementsAre(1500));
  EXPECT_THAT(series("G/8").samples, ElementsAre(2500));
  EXPECT_THAT(series("h (n=7)", "cpu_time").samples, ElementsAre(1.5e9));
}

TEST_F(HarnessImportTest, GradleProfilersThreeFormsAgree) {
  for (const char* text :
       {"scenario,abi,abi\nversion,Gradle 9.0,Gradle 9.0\ntasks,assemble,assemble\n"
        "value,total execution time (ms),local build cache size (MiB)\n"
        "warm-up build #1,900.00,1.00\nmeasured build #1,50.50,2.00\nmeasured build "
        "#2,52.00,2.00\n",
        "Scenario,Tool,Tasks,Phase,Iteration,Sample,Duration,Count\n"
        "abi,Gradle 9.0,assemble,WARM_UP,1,total execution time,900.00,1\n"
        "abi,Gradle 9.0,assemble,MEASURE,1,total execution time,50.50,1\n"
        "abi,Gradle 9.0,assemble,MEASURE,1,local build cache size,2.00,1\n"
        "abi,Gradle 9.0,assemble,MEASURE,2,total execution time,52.00,1\n",
        R"({"scenarios": [{"definition": {"title": "abi", "buildTool": "Gradle 9.0"},
          "samples": [{"name": "total execution time", "unit": "ms"},
                      {"name": "local build cache size", "unit": "MiB"}],
          "iterations": [{"phase": "WARM_UP", "values": {"total execution time": 900}},
            {"phase": "MEASURE", "values": {"total execution time": 50.5, "local build cache size": 2}},
            {"phase": "MEASURE", "values": {"total execution time": 52}}]}]})"}) {
    store = Store::open(dir / fmt::format("{}.db", std::strlen(text)));
    import_text(text);
    EXPECT_EQ(series("abi"),
              (Measurement{"wall_time", "ns", Better::kLower, {50.5e6, 52e6}, {900e6}}));
    EXPECT_EQ(series("abi", "local build cache size").samples.at(0), 2 << 20);
    EXPECT_EQ(store.runs().at(0).toolchain_version, "Gradle 9.0");
  }
}

TEST_F(HarnessImportTest, GradleProfilersWideRowsAreLabelledForOneScenarioOnly) {
  import_text(
      "scenario,b,b,b\nversion,Gradle 8,Gradle 8,Gradle 9\ntasks,t,t,t\n"
      "value,total execution time,task start,total execution time\n"
      "warm-up build #1,90,9,80\nmeasured build #1,10,1,70\nmeasured build #2,11,1,20\n"
      "measured build #2,,21\nmedian,10,1,20\n");
  EXPECT_THAT(series("b (tool=Gradle 8)").samples, ElementsAre(10e6, 11e6));
  EXPECT_THAT(series("b (tool=Gradle 8)", "task start").samples, ElementsAre(1e6, 1e6));
  EXPECT_THAT(series("b (tool=Gradle 9)").samples, ElementsAre(20e6, 21e6));
}

TEST_F(HarnessImportTest, NumericParametersAreNotPooled) {
  import_text("commit,benchmark,threads,value,unit\na,S,4,3,ms\n");
  import_text("commit,benchmark,threads,value,unit\na,S,1,10,ms\n");
  import_text("commit,benchmark,min_api,value,unit\na,T,21,100,ms\na,T,26,80,ms\n");
  import_text(
      "commit,benchmark,depth,value,unit\na,U,3,1,ms\na,U,9,2,ms\nb,U,3,1,ms\nb,U,9,2,ms\n");
  EXPECT_THAT(names(), UnorderedElementsAre("S (threads=4)/wall_time", "S (threads=1)/wall_time",
                                            "T (min api=21)/wall_time", "T (min api=26)/wall_time",
                                            "U (depth=3)/wall_time", "U (depth=9)/wall_time"));
}

TEST_F(HarnessImportTest, ATablesParametersJoinTheNames) {
  import_text(
      "commit,benchmark,threads,Mode,collector,value,unit,note\n"
      "a,B,1,debug,g1,10,ms,x\na,B,8,debug,g1,2,ms,y\na,B,8,debug,z,3,ms,z\n");
  EXPECT_THAT(names(), UnorderedElementsAre("B (collector=g1, mode=debug, threads=1)/wall_time",
                                            "B (collector=g1, mode=debug, threads=8)/wall_time",
                                            "B (collector=z, mode=debug, threads=8)/wall_time"));
  import_text("commit,App (cold),App (warm)\na,9,2\n");
  EXPECT_THAT(series("App (warm)", "value").samples, ElementsAre(2));
  EXPECT_THAT(complaint("commit,X,X\na,1,2\n"), HasSubstr("two columns are called 'X'"));
}

TEST_F(HarnessImportTest, AValueOfTheWrongKindIsAnError) {
  const std::string name(40, 'n');
  for (const std::string& text :
       {R"([{"name": ")" + name + R"(", "value": "fast"}])",
        R"([{"benchmark": ")" + name + R"(", "params": {"n": []}, "primaryMetric": {}}])",
        R"([{"benchmark": ")" + name + R"(", "vmName": [], "primaryMetric": {}}])",
        R"({"context": {}, "benchmarks": [{"name": ")" + name + R"(", "family_index": []}]})",
        R"({"scenarios": [{"definition": {"title": ")" + name + R"(", "tasks": []}}]})",
        "scenario,a\ntasks,t\nvalue," + name + "\nmeasured build #1,fast\n",
        "Scenario,Phase,Sample,Duration\na,MEASURE," + name + ",fast\n"}) {
    EXPECT_THAT(complaint(text), ::testing::ContainsRegex("not a number|must be text")) << text;
  }
}

TEST_F(HarnessImportTest, ReportsInProseAreCalledUnknown) {
  for (const char* text :
       {"pkg: demo\nBenchmarkSum-8\t500\t21.5 ns/op\t8 B/op\nok\n",
        "running 1 test\ntest sum ... bench:  1,234 ns/iter (+/- 5)\n",
        "sum    time:   [1.1 us 1.2 us 1.3 us]\nFound 2 \"outliers\n",
        "[INFO] Benchmark  Mode  Cnt  Score\n", "{\"Action\":\"start\"}\n{\"Action\":\"pass\"}\n",
        "name,min,max,mean,stddev,median,iqr,outliers,ops,rounds\nt,1,2,1,0,1,0,1;2,5,9\n"}) {
    EXPECT_THAT(complaint(text), AllOf(HasSubstr("is no known format"), Not(HasSubstr("quot"))))
        << text;
  }
  EXPECT_THAT(store.runs(), IsEmpty());
}

}  // namespace
}  // namespace dexlab::history
