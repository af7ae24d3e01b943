// Benchmarks of kind "command", and through them the iterations and failures of every kind.
#include <set>

#include "lab/bench/lab_fixture.h"
#include "lab/bench/workloads/compiler.h"

namespace dexlab::bench {
namespace {

using history::Result;
using history::Status;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

TEST_F(LabTest, StepsRunInOrderAndEverySampleIsStored) {
  measure(R"(
    [benchmark."<b>x</b>"]
    processes = 2
    warmups = 1
    iterations = 2
    setup = "echo setup >> log"
    prepare = "printf p >> log"
    command = "printf c >> log"
    cleanup = "echo .cleanup >> log")");
  EXPECT_THAT(lines_of("log"), ElementsAre("setup", "pcpcpcpcpcpc.cleanup"));
  const Result stored = store.results(store.runs().at(0).id).at(0);
  EXPECT_EQ(stored.benchmark, "<b>x</b>");
  for (const char* metric : {"wall_time", "cpu_time", "peak_memory"}) {
    EXPECT_THAT(stored.find(metric)->samples, SizeIs(4));
    EXPECT_THAT(stored.find(metric)->warmups, SizeIs(2));
  }
  EXPECT_FALSE(stored.find("oat_size"));
}

TEST_F(LabTest, ToolchainsTakeTurns) {
  measure(R"(
    iterations = 3
    toolchain.a.env.LETTER = "A"
    toolchain.b.env.LETTER = "B"
    [benchmark.X]
    toolchains = ["a", "b"]
    command = 'printf $LETTER >> log')");
  EXPECT_THAT(lines_of("log"), ElementsAre("ABBAAB"));
}

TEST_F(LabTest, FailuresAreStoredAndTheOthersGoOn) {
  const Outcome outcome = measure(R"(
    [benchmark.Fails]
    command = "echo the cause; false; echo unreached"
    cleanup = "touch cleaned; exit 7"
    [benchmark.Hangs]
    command = ["sleep", "1000"]
    timeout = 0.05
    [benchmark.BadSetup]
    setup = "exit 4"
    command = "touch unreached"
    [benchmark.NoOutput]
    command = "true"
    outputs = "absent.dex"
    [benchmark.Works]
    command = "true")");
  EXPECT_TRUE(outcome.has_failures());
  const std::vector<Result> stored = store.results(store.runs().at(0).id);
  ASSERT_THAT(stored, SizeIs(5));
  EXPECT_EQ(stored[0].message, "the command exited with status 1\nthe cause");
  EXPECT_EQ(stored[1].status, Status::kTimedOut);
  EXPECT_EQ(stored[2].message, "the set-up exited with status 4");
  EXPECT_THAT(stored[3].message, HasSubstr("absent.dex: this output was not written"));
  EXPECT_EQ(stored[4].status, Status::kOk);
  EXPECT_TRUE(exists(dir / "cleaned"));
  EXPECT_FALSE(exists(dir / "unreached"));
  EXPECT_THAT(warnings, ElementsAre("Fails: the clean-up exited with status 7"));
}

TEST_F(LabTest, AFailedBuildIsStoredForEveryBenchmark) {
  const Outcome outcome =
      measure("build = 'echo broken; exit 1'\nbenchmark.A.command = 'touch ran'");
  EXPECT_THAT(outcome.build_failure, HasSubstr("broken"));
  EXPECT_EQ(store.results(store.runs().at(0).id).at(0).status, Status::kBuildFailed);
  EXPECT_FALSE(exists(dir / "ran"));
}

TEST_F(LabTest, DifferingOutputIsRecordedAndCanFail) {
  const std::string suite = R"(
    iterations = 3
    [benchmark.Same]
    command = 'echo abc > "$DEXLAB_OUTPUT/file"'
    [benchmark.Grows]
    command = 'echo >> grows'
    outputs = ["grows"])";
  const Outcome outcome = measure(suite);
  EXPECT_FALSE(outcome.results[0].result.is_nondeterministic());
  EXPECT_THAT(samples(outcome.results[0].result, "output_size"), ElementsAre(4, 4, 4));
  EXPECT_TRUE(outcome.results[1].result.is_nondeterministic());
  EXPECT_THAT(samples(outcome.results[1].result, "output_size"), ElementsAre(1, 2, 3));
  EXPECT_FALSE(outcome.has_failures());

  const Outcome strict = measure(suite, {.overrides = {.fail_on_nondeterminism = true}});
  EXPECT_EQ(strict.results[0].result.status, Status::kOk);
  EXPECT_EQ(strict.results[1].result.status, Status::kFailed);
}

TEST_F(LabTest, ACommandReportsMetricsSubBenchmarksAndPhases) {
  dir.write("report.json", R"({
    "metrics": {"speed": {"value": 3, "unit": "ops/ms"}, "score": {"value": 7, "better": "higher"}},
    "timing": {"title": "All", "nanoseconds": 9, "children": [
      {"title": "Loop", "nanoseconds": 12, "merged": true, "count": 3, "threads": 2,
       "slowest": {"title": "Task", "nanoseconds": 5}}]},
    "benchmarks": {"Link": {"metrics": {"wall_time": {"value": 1.1, "unit": "us"}}}}})");
  const Outcome outcome =
      measure("iterations = 2\nbenchmark.A.command = 'cp report.json $DEXLAB_REPORT'");
  const Result& whole = outcome.results.at(0).result;
  EXPECT_EQ(*whole.find("speed"),
            (history::Measurement{"speed", "ops/s", history::Better::kHigher, {3000, 3000}}));
  EXPECT_EQ(whole.find("score")->better, history::Better::kHigher);
  ASSERT_THAT(whole.timing->children, SizeIs(2));
  EXPECT_THAT(whole.timing->children[0].samples, ElementsAre(12, 12));
  EXPECT_EQ(whole.timing->children[1].kind, history::PhaseKind::kSlowest);

  const Result& part = outcome.results.at(1).result;
  EXPECT_EQ(std::tie(part.benchmark, part.parent), std::tuple("ALink", "A"));
  EXPECT_THAT(samples(part, "wall_time"), ElementsAre(1100, 1100));
}

TEST_F(LabTest, ABadReportFailsItsBenchmark) {
  for (const auto& [report, expected] :
       Variables{{R"({"metric": {}})", "did you mean 'metrics'?"},
                 {R"({"metrics": {"a": "1"}})", "'a' needs a number"},
                 {R"({"timing": {}})", "'title' not found"},
                 {"{", "parse error"}}) {
    dir.write("report.json", report);
    EXPECT_THAT(measure_one("benchmark.A.command = 'cp report.json $DEXLAB_REPORT'").message,
                HasSubstr(expected));
  }
}

TEST_F(LabTest, ACutMappingIsPointedOutAndNamesNoClasses) {
  SKIP_WITHOUT_SHARED_DATA();
  copy_file(testing::shared_data("d8/shrunk/classes.dex"), dir / "classes.dex");
  const std::string mapping = read_file(testing::shared_data("d8/shrunk/mapping.txt"));
  dir.write("mapping.txt", mapping.substr(0, mapping.find('\n', mapping.size() / 2) + 1));
  const Result result =
      measure_one(R"(benchmark.A = {command = "true", outputs = ["classes.dex", "mapping.txt"]})");
  EXPECT_THAT(samples(result, "dex_size"), ElementsAre(32492));
  EXPECT_TRUE(result.classes.empty());
  EXPECT_THAT(warnings, ::testing::Contains(::testing::HasSubstr("cut short")));
}

TEST_F(LabTest, DexOutputsGetEverySize) {
  SKIP_WITHOUT_SHARED_DATA();
  copy_file(testing::shared_data("d8/shrunk/classes.dex"), dir / "classes.dex");
  copy_file(testing::shared_data("d8/shrunk/mapping.txt"), dir / "mapping.txt");
  write_script(
      "oat",
      R"(case "$1 $2" in --dex-file=*classes.dex\ --oat-file=*) printf 12345 > "${2#*=}";; esac)");
  const Result result = measure_one(R"(
    dex2oat = ["./oat"]
    benchmark.A = {command = "true", outputs = ["classes.dex", "mapping.txt"]})");
  EXPECT_THAT(samples(result, "dex_size"), ElementsAre(32492));
  EXPECT_THAT(samples(result, "oat_size"), ElementsAre(5));
  EXPECT_THAT(samples(result, "composable_size"), ElementsAre(0));
  EXPECT_THAT(samples(result, "section.AnnotationSetRefs"), ElementsAre(0));

  double sections = 0;
  for (const history::Measurement& m : result.measurements) {
    if (m.metric.starts_with("section.")) sections += m.samples[0];
  }
  EXPECT_EQ(sections, 32492);
  int64_t classes = 0;
  std::set<std::string> names;
  for (const history::ClassSize& row : store.classes(store.results(store.runs()[0].id)[0].id)) {
    classes += row.bytes();
    names.insert(row.name);
  }
  EXPECT_EQ(classes, 32492);
  EXPECT_TRUE(names.contains("com.google.common.collect.ImmutableList"));
}

TEST_F(LabTest, RunsOutsideARepositoryFormASeries) {
  const std::string first = measure("benchmark.A.command = 'true'").commit.hash;
  const std::string second = measure("benchmark.A.command = 'true'").commit.hash;
  EXPECT_THAT(store.find_commit(first)->parents, IsEmpty());
  EXPECT_THAT(store.find_commit(second)->parents, ElementsAre(first));
  EXPECT_THAT(store.points(store.series().at(0).id, {.baselines_only = true}), SizeIs(2));
}

TEST_F(LabTest, WarmUpsDoNotTakeTheTurnsOfSamples) {
  measure(R"(
    iterations = 3
    toolchain.a = {env.LETTER = "A", warmups = 3}
    toolchain.b.env.LETTER = "B"
    benchmark.X = {toolchains = ["a", "b"], command = 'printf $LETTER >> log'})");
  EXPECT_THAT(lines_of("log"), ElementsAre("AAAABBAAB"));
}

TEST_F(LabTest, AToolchainsPathFindsItsPrograms) {
  write_script("tools/greet", "echo hello > log");
  measure(R"(
    toolchain.a.env.PATH = "${DEXLAB_SUITE_DIR}/tools"
    benchmark.X = {toolchains = "a", command = ["greet"]})");
  EXPECT_THAT(lines_of("log"), ElementsAre("hello"));
}

TEST_F(LabTest, AnOptionalCommandMayLackItsProgramButMayNotFail) {
  const auto status_of = [&](const std::string& command) {
    return measure_one("benchmark.X = {optional = true, command = " + command + "}").status;
  };
  for (const char* absent :
       {"['dexlab-absent']", "'dexlab-absent'", "['cat', '${DEXLAB_UNSET}']"}) {
    EXPECT_EQ(status_of(absent), Status::kUnsupported) << absent;
  }
  EXPECT_EQ(status_of("'false'"), Status::kFailed);
  EXPECT_EQ(status_of("'true'"), Status::kOk);
}

TEST_F(LabTest, AnOptionalToolchainMayComeFromTheBuild) {
  write_script("template", "echo ran >> log");
  write_zip("app.jar", {{"A.class", ""}});
  measure(R"(
    build = "cp template made"
    toolchain.made = {command = ["./made"], optional = true}
    benchmark.X.program = "app.jar")");
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_EQ(store.runs().at(0).toolchain, "made");
}

TEST_F(LabTest, TheBuiltInCompilerLacksEveryFlagThatItRefuses) {
  const ToolchainSpec spec = {.path = "/bin/true"};
  EXPECT_FALSE(Toolchain(spec, Place(dir.path())).supports("--classfile"));
  EXPECT_TRUE(Toolchain(spec, Place(dir.path())).supports("--release"));
}

TEST_F(LabTest, ALaterReportCorrectsADirection) {
  for (const std::string way : {"lower", "higher"}) {
    dir.write("report.json", R"({"metrics": {"score": {"value": 7, "better": ")" + way + "\"}}}");
    measure("benchmark.A.command = 'cp report.json $DEXLAB_REPORT'");
    EXPECT_EQ(name_of(store.results(store.runs().back().id).at(0).find("score")->better), way);
  }
}

}  // namespace
}  // namespace dexlab::bench
