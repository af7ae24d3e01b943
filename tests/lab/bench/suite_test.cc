#include "lab/bench/suite/suite.h"

#include <gmock/gmock.h>

#include "lab/bench/suite/plan.h"
#include "testing/paths.h"

namespace dexlab::bench {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Suite parse(const std::string& text) {
  const testing::TempDir dir;
  return read_suite(dir.write("s.toml", text));
}

std::string complaint(const std::string& text, const Selection& selection = {}) {
  try {
    plan_trials(parse(text), selection, {});
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

TEST(Suite, MistakesNameTheirLineAndTheNearestWord) {
  const std::string head = "[benchmark.A]\nprogram = 'a.jar'\n";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {head + "iteratons = 3",
       "s.toml:3: unknown key 'iteratons' in [benchmark.A]; did you mean 'iterations'?"},
      {head + "min-api = 21", "did you mean 'min_api'?"},
      {head + "zzzzzz = 1", "s.toml:3: unknown key 'zzzzzz' in [benchmark.A]; the choices are "},
      {head + "kind = 'incremntal'",
       "s.toml:3: unknown kind 'incremntal'; did you mean 'incremental'?"},
      {head + "iterations = 0", "s.toml:3: 'iterations' must be a whole number from 1"},
      {head + "iterations = '5'", "s.toml:3: 'iterations' must be a whole number"},
      {head + "timeout = '5m'", "s.toml:3: 'timeout' must be a number of seconds"},
      {head + "shards = 2", R"(s.toml:3: 'shards' is only for kind = "incremental")"},
      {head + "flags = '--thread-count 1'", "s.toml:3: 'flags' must be a list of words"},
      {head + "toolchains = ['dexlap']",
       "s.toml:3: unknown toolchain 'dexlap'; did you mean 'dexlab'?"},
      {head + "dump = 'd.zip'", "s.toml:3: 'A' needs either 'program' or 'dump'"},
      {head + "mode = release", "s.toml:3: "},
      {head + "[benchmark.A]", "s.toml:3: "},
      {head + "[benchmark.A.with.d8]", "s.toml:3: unknown toolchain 'd8'"},
      {head + "[toolchain.x]\nwarm = true", "s.toml:4: 'warm' is only for a toolchain with 'jar'"},
      {head + "[toolchain.yardstick]", "s.toml:3: the toolchain name 'yardstick' is reserved"},
      {head + "kind = 'incremental'\n[benchmark.ADex]\ncommand = 'x'", "s.toml:4: two benchmarks"},
      {"[app.guava]\nprogram = 'g'\n[benchmark.A]\napp = 'gauva'",
       "s.toml:4: unknown app 'gauva'; did you mean 'guava'?"},
      {"\n[benchmarks.A]", "s.toml:2: unknown key 'benchmarks'; did you mean 'benchmark'?"},
      {"[[benchmark]]\nname = 'A'", "s.toml:1: 'benchmark' must be a table: [benchmark.NAME]"},
      {"[benchmark]\ncommand = 'x'", "s.toml:2: [benchmark] needs a name"},
      {"[benchmark.A]\ncommand = []", "s.toml:2: 'command' is empty"},
      {"", "s.toml:1: the suite has no [benchmark.NAME]"},
  };
  for (const auto& [text, expected] : cases) EXPECT_THAT(complaint(text), HasSubstr(expected));
}

TEST(Suite, ReadsWhatWindowsSaves) {
  const Suite suite =
      parse("\xEF\xBB\xBF[benchmark.\"a/b c\"]\r\ncommand = '''\r\none\r\ntwo'''\r\n");
  EXPECT_EQ(suite.benchmarks.at(0).name, "a/b c");
  EXPECT_THAT(suite.benchmarks[0].command.words, ElementsAre("one\ntwo"));
}

constexpr const char* kPlanned = R"(
iterations = 2
warmups = 7
[toolchain.z]
[toolchain.a]
iterations = 3
[benchmark.Zed]
program = "x"
yardstick = ["true"]
[benchmark."AppNoJ$"]
kind = "incremental"
program = "x"
iterations = 4
with.z.iterations = 5
[benchmark.Cmd]
command = "true"
)";

Words plan(const Selection& selection, const Settings& overrides = {}) {
  const Suite suite = parse(kPlanned);
  Words jobs;
  for (const Trial& trial : plan_trials(suite, selection, overrides)) {
    for (const Job& job : trial) {
      jobs.push_back(fmt::format("{} {} {}", job.benchmark->name, job.toolchain, job.iterations));
    }
  }
  return jobs;
}

TEST(Plan, FollowsTheFileAndTheMostSpecificSetting) {
  EXPECT_THAT(plan({}), ElementsAre("Zed yardstick 2", "Zed z 2", "Zed a 3", "AppNoJ$ z 5",
                                    "AppNoJ$ a 4", "Cmd command 2"));
  EXPECT_THAT(plan({.benchmarks = {"AppNoJ$"}}, {.iterations = 9}),
              ElementsAre("AppNoJ$ z 9", "AppNoJ$ a 9"));
}

TEST(Plan, SelectsByPatternAndSubBenchmark) {
  EXPECT_THAT(plan({.benchmarks = {"*Merge", "C*"}, .toolchains = {"a", "command"}}),
              ElementsAre("AppNoJ$ a 4", "Cmd command 2"));
  EXPECT_THAT(complaint(kPlanned, {.benchmarks = {"Zde"}}), HasSubstr("did you mean 'Zed'?"));
}

TEST(Plan, ShardsShareOutEveryBenchmarkOnce) {
  for (int count = 1; count <= 4; ++count) {
    Words all;
    for (int shard = 1; shard <= count; ++shard)
      append(all, plan({.shard = shard, .shard_count = count}));
    EXPECT_THAT(all, ::testing::UnorderedElementsAreArray(plan({})));
  }
}

TEST(Suite, TheProjectsOwnAreValid) {
  for (const char* name : {"benchmarks/demo.toml", "benchmarks/oat.toml", "benchmarks/runtime.toml",
                           "benchmarks/size.toml", "benchmarks/speed.toml"}) {
    EXPECT_FALSE(read_suite(testing::source_path(name)).benchmarks.empty());
  }
}

}  // namespace
}  // namespace dexlab::bench
