// Google's D8 and R8. Tests of the real ones need R8_JAR; the others use a small jar of their own.
#include "lab/bench/lab_fixture.h"
#include "lab/bench/suite/installed_tools.h"
#include "testing/process.h"

namespace dexlab::bench {
namespace {

using history::Result;
using history::Status;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::SizeIs;

#define SKIP_WITHOUT_R8_JAR() \
  if (environment_variable("R8_JAR").empty()) GTEST_SKIP() << "R8_JAR is not set"

class GoogleJarTest : public LabTest {
 protected:
  void compile_java(const Variables& sources) {
    Words command = {"javac", "-J-XX:TieredStopAtLevel=1", "-d", dir / "classes"};
    for (const auto& [name, text] : sources) command.push_back(dir.write("src/" + name, text));
    testing::output_of(command);
  }
};

TEST_F(GoogleJarTest, TheNewestBuildToolsOfTheSdkAreFound) {
  for (const char* version : {"9.0.0", "35.0.1", "34.0.0"}) {
    dir.write(fmt::format("sdk/build-tools/{}/lib/d8.jar", version), "");
  }
  const std::string r8_jar = environment_variable("R8_JAR");
  const std::string android_home = environment_variable("ANDROID_HOME");
  setenv("R8_JAR", "", 1);
  setenv("ANDROID_HOME", (dir / "sdk").c_str(), 1);
  EXPECT_EQ(find_google_jar(), dir / "sdk/build-tools/35.0.1/lib/d8.jar");
  setenv("R8_JAR", r8_jar.c_str(), 1);
  setenv("ANDROID_HOME", android_home.c_str(), 1);
}

TEST_F(GoogleJarTest, AWarmJvmLastsForOneOuterIteration) {
  if (!find_program("javac")) GTEST_SKIP() << "there is no JDK";
  compile_java({{"D8.java", R"(
    package com.android.tools.r8;
    import java.nio.file.*;
    import java.util.*;
    public class D8 {
      static int calls;
      public static void main(String[] arguments) throws Exception {
        List<String> flags = Arrays.asList(arguments);
        if (flags.contains("--version")) return;
        if (flags.contains("--crash")) throw new IllegalStateException("the cause");
        if (flags.contains("--hang")) Thread.sleep(1000000);
        System.gc();
        Files.write(Path.of(flags.get(flags.indexOf("--output") + 1), "out"), new byte[++calls]);
      }
    })"}});
  dir.write("app.jar", "");
  dir.write("String.java", "The user's own file is no part of the driver.");
  const Outcome outcome = measure(R"(
    toolchain.warm = {jar = "classes", warm = true, jvm_flags = ["-XX:+UseSerialGC"]}
    benchmark.Counts = {program = "app.jar", processes = 2, warmups = 1, iterations = 2}
    benchmark.Crashes = {program = "app.jar", flags = "--crash"}
    benchmark.Hangs = {program = "app.jar", flags = "--hang", timeout = 0.1})");
  const Result& counts = outcome.results.at(0).result;
  EXPECT_THAT(samples(counts, "output_size"), ElementsAre(2, 3, 2, 3)) << counts.message;
  EXPECT_THAT(samples(counts, "gc_old_count"), ElementsAre(1, 1, 1, 1));
  EXPECT_GT(samples(counts, "peak_memory").at(0), 10e6);
  EXPECT_GT(samples(counts, "cpu_time").at(0), 0);
  EXPECT_THAT(outcome.results.at(1).result.message, HasSubstr("the cause"));
  EXPECT_EQ(outcome.results.at(2).result.status, Status::kTimedOut);
}

TEST_F(GoogleJarTest, AWarmJvmKeepsItsLibrariesOpen) {
  if (!find_program("javac")) GTEST_SKIP() << "there is no JDK";
  // The output has a byte for each time that a library was opened or closed, and a hundred for
  // each that the call got.
  compile_java({{"Origin.java", R"(package com.android.tools.r8.origin;
    public class Origin { public static Origin root() { return null; } })"},
                {"ClassFileResourceProvider.java", R"(package com.android.tools.r8;
    public interface ClassFileResourceProvider { void finished(); })"},
                {"ArchiveClassFileProvider.java", R"(package com.android.tools.r8;
    public class ArchiveClassFileProvider implements ClassFileResourceProvider {
      static int events;
      public ArchiveClassFileProvider(java.nio.file.Path path) { events++; }
      public void finished() { events++; }
    })"},
                {"D8Command.java", R"(package com.android.tools.r8;
    import java.util.*;
    public class D8Command {
      List<String> flags;
      List<ClassFileResourceProvider> providers = new ArrayList<>();
      public static D8Command parse(String[] flags, com.android.tools.r8.origin.Origin origin) {
        D8Command command = new D8Command();
        command.flags = List.of(flags);
        return command;
      }
      public void addLibraryResourceProvider(ClassFileResourceProvider p) { providers.add(p); }
      public D8Command build() { return this; }
    })"},
                {"D8.java", R"(package com.android.tools.r8;
    import java.nio.file.*;
    public class D8 {
      public static void main(String[] arguments) {}
      public static void run(D8Command command) throws Exception {
        command.providers.forEach(ClassFileResourceProvider::finished);
        Files.write(Path.of(command.flags.get(command.flags.indexOf("--output") + 1), "out"),
                    new byte[ArchiveClassFileProvider.events + 100 * command.providers.size()]);
      }
    })"}});
  dir.write("app.jar", "");
  dir.write("android.jar", "");
  const Outcome outcome = measure(R"(
    toolchain.warm = {jar = "classes", warm = true}
    benchmark.Opens = {program = "app.jar", library = "android.jar", iterations = 2})");
  const Result& opens = outcome.results.at(0).result;
  EXPECT_THAT(samples(opens, "output_size"), ElementsAre(101, 101)) << opens.message;
}

TEST_F(GoogleJarTest, D8GivesTheSameBytesColdAndWarm) {
  SKIP_WITHOUT_R8_JAR();
  compile_java({{"Point.java", "package p; public record Point(int x, int y) {}"},
                {"Task.java", "package q; public class Task { Runnable r = () -> {}; }"}});
  const Outcome outcome = measure(R"(
    toolchain.cold = {jar = "auto", jvm_flags = ["-XX:TieredStopAtLevel=1"]}
    toolchain.warm = {jar = "auto", jvm_flags = ["-XX:TieredStopAtLevel=1"], warm = true}
    benchmark.Batch.program = "classes"
    benchmark.Steps = {kind = "incremental", program = "classes", toolchains = "warm"})");
  ASSERT_THAT(outcome.results, SizeIs(4)) << outcome.results.back().result.message;
  const Result& cold = outcome.results[0].result;
  const Result& warm = outcome.results[1].result;
  EXPECT_EQ(cold.output_hashes, warm.output_hashes);
  EXPECT_GT(samples(cold, "dex_size").at(0), 1000);
  EXPECT_THAT(cold.timing->title, ::testing::StartsWith("D8"));
  EXPECT_THAT(warm.timing->children, ::testing::Not(::testing::IsEmpty()));
  EXPECT_FALSE(cold.find("gc_young_count"));
  EXPECT_TRUE(warm.find("gc_young_count"));
  EXPECT_THAT(store.runs().at(0).toolchain_version, ::testing::StartsWith("D8 "));
  // The record's base class is a global synthetic, which has to reach the merge. D8 9.4 gives it
  // back its original name there.
  EXPECT_THAT(outcome.results[3].result.classes,
              ::testing::Contains(::testing::Field(
                  &history::ClassSize::name,
                  ::testing::AnyOf("com.android.tools.r8.RecordTag", "java.lang.Record"))));
}

TEST_F(GoogleJarTest, R8ShrinksAndComposablesAreStillCounted) {
  SKIP_WITHOUT_R8_JAR();
  compile_java(
      {{"Composable.java", "package androidx.compose.runtime; public @interface Composable {}"},
       {"Unused.java",
        "package p; class Unused { @androidx.compose.runtime.Composable void f() {} }"},
       {"Screen.java", R"(package p; class Screen {
                   @androidx.compose.runtime.Composable static int draw(int n) { return n < 2 ? n : draw(n - 1) + draw(n - 2); } })"},
       {"Main.java", R"(package p; public class Main {
                   public static void main(String[] a) { System.out.println(Screen.draw(a.length)); } })"}});
  dir.write("keep.pro", "-keep class p.Main { public static void main(...); }");
  const Outcome outcome = measure(R"(
    toolchain.r8 = {jar = "auto", jvm_flags = ["-XX:TieredStopAtLevel=1"]}
    benchmark.Full = {kind = "shrink", program = "classes", rules = "keep.pro"}
    benchmark.Compat = {kind = "shrink", program = "classes", rules = "keep.pro", compat = true})");
  for (const Measured& measured : outcome.results) {
    const Result& result = measured.result;
    ASSERT_EQ(result.status, Status::kOk) << result.message;
    EXPECT_GT(samples(result, "composable_size").at(0), 0);
    EXPECT_LT(samples(result, "composable_size"), samples(result, "instruction_size"));
    EXPECT_EQ(std::ranges::count(result.classes, "p.Unused", &history::ClassSize::name), 0);
    EXPECT_EQ(std::ranges::count(result.classes, "p.Screen", &history::ClassSize::name), 1);
  }
}

}  // namespace
}  // namespace dexlab::bench
