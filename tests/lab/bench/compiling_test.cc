// The calls that each kind of benchmark makes, seen by a script that stands in for the compiler.
#include "lab/bench/lab_fixture.h"
#include "lab/bench/workloads/class_files.h"

namespace dexlab::bench {
namespace {

using history::Result;
using history::Status;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::SizeIs;

class CompilingTest : public LabTest {
 protected:
  CompilingTest() {
    write_script("fake", R"(
      [ "$1" = --version ] && echo 'Fake 1.2' && exit
      echo "$*" | sed 's|/[^ :]*/||g' >> calls
      while [ $# -gt 0 ]; do
        case $1 in
          --output) out=$2;;
          --intermediate) name=classes.dex;;
          --pg-conf) cat "$2" >> rules;;
          --android-resources) printf 123 > "$3";;
          --times) printf 'Recorded timings:\nFake: 8ms\n  - (50%%) Half: 4ms\n';;
          *.class) cat "$1" >> compiled;;
        esac
        shift
      done
      echo x > "$out/${name:-merged}")");
    write_zip("app.jar", {{"a/b/One.class", "one\n"},
                          {"a/b/c/Two.class", "two\n"},
                          {"a/bc/Other.class", "other\n"},
                          {"META-INF/versions/9/a/b/One.class", "versioned\n"},
                          {"a/b/notes.txt", ""}});
  }

  Outcome with_fake(const std::string& benchmarks) {
    return measure(R"(toolchain.fake = {command = ["./fake"], shrink_command = "./fake r8"})"
                   "\n" +
                   benchmarks);
  }
};

TEST_F(CompilingTest, BatchPassesTheAppAndKeepsTheVersionAndPhases) {
  dir.write("classes/p/A.class", "");
  dir.write("android.jar", "");
  dir.write("desugar.json", "");
  const Result result = measure_one(R"(
    toolchain.fake = {command = "./fake", flags = ["--own"], timing_flags = ["--times"]}
    [app.x]
    program = ["app.jar", "classes"]
    library = "android.jar"
    classpath = "classes"
    desugared_library = "desugar.json"
    [benchmark.A]
    app = "x"
    min_api = 26
    flags = ["--extra"])");
  EXPECT_THAT(
      lines_of("calls"),
      ElementsAre("--times --own --release --min-api 26 --lib android.jar --classpath classes "
                  "--desugared-lib desugar.json --extra --output output-0 app.jar folder-1.jar"));
  EXPECT_EQ(result.timing->children.at(0).title, "Half");
  EXPECT_EQ(store.runs().at(0).toolchain_version, "Fake 1.2");
}

TEST_F(CompilingTest, IncrementalCompilesEachClassAloneAndMergesEachShard) {
  ASSERT_NE(shard_of("a/b/One.class", 3), shard_of("a/b/c/Two.class", 3));
  const Outcome outcome = with_fake(
      "benchmark.A = {kind = 'incremental', program = 'app.jar', library = [], packages = 'a.b', "
      "shards = 3}");
  EXPECT_THAT(lines_of("compiled"), ::testing::UnorderedElementsAre("one", "two"));
  const auto dexes = HasSubstr("--debug --min-api 21 --intermediate --classpath app.jar");
  const auto merges = AllOf(Not(HasSubstr("--intermediate")), ::testing::EndsWith(" classes.dex"));
  EXPECT_THAT(lines_of("calls"), ElementsAre(dexes, merges, dexes, merges));

  ASSERT_THAT(outcome.results, SizeIs(2));
  const Result& dex = outcome.results[0].result;
  EXPECT_EQ(std::tie(dex.benchmark, dex.parent), std::tuple("ADex", "A"));
  EXPECT_NEAR(samples(dex, "wall_time").at(0), samples(dex, "class_time_p50").at(0), 1);
  EXPECT_GE(samples(dex, "class_time_max"), samples(dex, "class_time_p90"));
  EXPECT_EQ(outcome.results[1].result.benchmark, "AMerge");
  EXPECT_THAT(samples(outcome.results[1].result, "output_size"), ElementsAre(4));
}

TEST(Shards, FollowJavasHashCode) {
  // "com/google/common/collect".hashCode() and "a".hashCode().
  EXPECT_EQ(shard_of("com/google/common/collect/X.class", 1000), 518);
  EXPECT_EQ(shard_of("a/X.class", 1000), 97);
  EXPECT_EQ(shard_of("X.class", 1000), 0);
}

TEST_F(CompilingTest, ADumpsPropertiesRulesAndFilesBecomeFlags) {
  write_zip("dump.zip",
            {{"build.properties",
              "tool=R8\r\nmode=debug\r\nmin-api=24\r\nminification=false\r\n"
              "force-proguard-compatibility=true\r\nthread-count=-1\r\nnew-key=1\r\n"},
             {"program.jar", read_file(dir / "app.jar")},
             {"library.jar", ""},
             {"classpath.jar", ""},
             {"feature-1.jar", ""},
             {"app-res.ap_", ""},
             {"startup-profile-1.txt", ""},
             {"desugared-library.json", ""},
             {"proguard.config", "-injars /gone.jar\n-keep class a.**\n  -printmapping /gone\n"}});
  const Outcome outcome = with_fake(R"(
    benchmark.Shrink = {kind = "shrink", dump = "dump.zip"}
    benchmark.NoDesugaring = {dump = "dump.zip", library_desugaring = false, mode = "release"})");
  EXPECT_THAT(
      lines_of("calls"),
      ElementsAre(
          "r8 --debug --min-api 24 --lib library.jar --classpath classpath.jar --desugared-lib "
          "desugared-library.json --startup-profile startup-profile-1.txt --output output-0 "
          "--pg-compat --no-minification --pg-conf proguard.config --pg-map-output mapping.txt "
          "--android-resources app-res.ap_ resources-0.ap_ --feature feature-1.jar output-1 "
          "program.jar",
          "--release --min-api 24 --lib library.jar --classpath classpath.jar --startup-profile "
          "startup-profile-1.txt --output output-0 program.jar feature-1.jar"));
  EXPECT_THAT(lines_of("rules"), ElementsAre("-keep class a.**"));
  EXPECT_THAT(samples(outcome.results[0].result, "resource_size"), ElementsAre(3));
  EXPECT_FALSE(outcome.results[1].result.find("resource_size"));
}

TEST_F(CompilingTest, WhatAToolchainLacksIsUnsupportedNotFailed) {
  dir.write("desugar.json", "");
  const Outcome outcome = measure(R"(
    toolchain.ours.builtin = "fake"
    toolchain.old = {command = "./fake", unsupported_flags = ["--desugared-lib"]}
    toolchain.absent = {jar = "absent.jar", optional = true}
    benchmark.Shrink = {kind = "shrink", program = "app.jar"}
    benchmark.Desugar = {program = "app.jar", desugared_library = "desugar.json", toolchains = "old"}
    benchmark.Optional = {program = "absent.apk", optional = true, toolchains = "ours"})");
  Words reasons;
  for (const Measured& measured : outcome.results) {
    EXPECT_EQ(measured.result.status, Status::kUnsupported);
    reasons.push_back(measured.result.message);
  }
  EXPECT_THAT(reasons, ElementsAre("ours has no dexlab-r8 beside fake", "old has no shrink_command",
                                   "old lacks --desugared-lib",
                                   HasSubstr("absent.apk: there is no such file")));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("leaving out absent")));
  EXPECT_FALSE(outcome.has_failures());
}

TEST_F(CompilingTest, BadInputsFailWithTheirName) {
  const Outcome outcome = with_fake(R"(
    benchmark.Missing.program = "absent.jar"
    benchmark.NoDump.dump = "app.jar"
    benchmark.NoClasses = {kind = "incremental", program = "app.jar", packages = "z"})");
  EXPECT_THAT(outcome.results.at(0).result.message, HasSubstr("absent.jar: there is no such file"));
  EXPECT_THAT(outcome.results.at(1).result.message, HasSubstr("app.jar: is not a compiler dump"));
  EXPECT_THAT(outcome.results.at(2).result.message,
              HasSubstr("no class in the benchmark's packages"));
  EXPECT_TRUE(outcome.has_failures());
}

}  // namespace
}  // namespace dexlab::bench
