#include <dexlab/timing.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "timing/fake_clock.h"

namespace dexlab::timing {
namespace {

using nlohmann::json;

Node phase(std::string title, std::int64_t milliseconds, std::vector<Node> children = {}) {
  return {.title = std::move(title),
          .nanoseconds = milliseconds * kMs,
          .count = 1,
          .children = std::move(children)};
}

Node compile(unsigned threads, std::int64_t wall_milliseconds) {
  Node loop = phase("Work", 6000, {phase("Build", 3600)});
  loop.merged = true;
  loop.count = 9;
  loop.threads = threads;
  loop.wall_nanoseconds = wall_milliseconds * kMs;
  loop.slowest = {phase("Task", 900, {phase("Build", 600)})};
  return phase("D8", 2000, {phase("Convert", 1900, {loop})});
}

TEST(Text, HasTheLayoutOfR8) {
  const std::string expected = R"(Recorded timings:
D8: 2000ms (2s)
  - (5%) Unaccounted: 100ms
  - (95%) Convert: 1900ms (1s)
    - MERGE Work: 6000ms (6s), tasks: 9, threads: 4, utilization: 78%
      - (60%) Build: 3600ms (3s)
    - SLOWEST (15%) Task: 900ms
      - (10%) Build: 600ms
)";
  EXPECT_EQ(to_text(compile(4, 1900)), expected);
  EXPECT_EQ(to_text(compile(4, 0)), expected);
}

TEST(Text, ALoopDoesNotMaskItsParentsUnaccountedTime) {
  EXPECT_EQ(to_text(compile(4, 1500), {.min_ms = 400, .min_percent = 15}), R"(Recorded timings:
D8: 2000ms (2s)
  - (95%) Convert: 1900ms (1s)
    - (20%) Unaccounted: 400ms
    - MERGE Work: 6000ms (6s), tasks: 9, threads: 4, utilization: 100%
      - (60%) Build: 3600ms (3s)
    - SLOWEST (15%) Task: 900ms
)");
}

TEST(Text, MergedLinesIgnoreThresholds) {
  EXPECT_EQ(to_text(compile(0, 1900), {.min_percent = 90}), R"(Recorded timings:
D8: 2000ms (2s)
  - (95%) Convert: 1900ms (1s)
    - MERGE Work: 6000ms (6s) (unknown thread count)
    - SLOWEST (15%) Task: 900ms
)");
}

TEST(Text, AThresholdUnderAMillisecondAddsDecimals) {
  const Node root = {.title = "Root",
                     .nanoseconds = 1'002'034'999,
                     .children = {{.title = "Short", .nanoseconds = 7'000}}};
  EXPECT_EQ(to_text(root, {.min_ms = 0.001}), R"(Recorded timings:
Root: 1002.034ms (1s)
  - (99%) Unaccounted: 1002.027ms (1s)
  - (0%) Short: 0.007ms
)");
}

TEST(Text, LongTimesGainUnitsAndTitlesStayOnTheirLine) {
  const Node root = phase("a\nb", 3'661'999, {phase("Minute", 60'000), phase("Short", 9)});
  EXPECT_EQ(to_text(root), R"(Recorded timings:
a b: 3661999ms (1h1m1s)
  - (98%) Unaccounted: 3601990ms (1h0m1s)
  - (1%) Minute: 60000ms (1m0s)
)");
}

TEST(Text, ZeroDurationsAreZeroPercent) {
  Timing timing("Root", fake_options());
  spend(timing, "Nothing", 0);
  timing.merger("Empty", 2).end();
  EXPECT_EQ(timing.report({.min_ms = 0}), R"(Recorded timings:
Root: 0ms
  - (0%) Nothing: 0ms
  - MERGE Empty: 0ms, tasks: 0, threads: 2, utilization: 0%
)");
}

TEST(Text, ALoopsMemoryIsSampledWhenItBeginsAndEnds) {
  fake_memory = std::int64_t{2048} << 20;
  Timing timing("Root", fake_options({.memory = true}));
  fake_memory = 1 << 20;
  auto merger = timing.merger("Loop", 1);
  spend(merger.task(0).timing(), "Build", 10);
  fake_memory = 3 << 20;
  merger.disable_slowest();
  merger.end();
  EXPECT_EQ(timing.report(), R"(Recorded timings:
Root: 10ms
  Memory start: 2.097.152k, end: 3.072k, delta: -2.094.080k
  - MERGE Loop: 10ms, tasks: 1, threads: 1, utilization: 100%
    Memory start: 1.024k, end: 3.072k, delta: 2.048k
    - (100%) Build: 10ms
)");
}

TEST(Json, HoldsTheWholeTree) {
  const json loop = json::parse(to_json(compile(4, 1500)))["children"][0]["children"][0];
  EXPECT_EQ(loop["nanoseconds"], 6000 * kMs);
  EXPECT_EQ(loop["count"], 9);
  EXPECT_EQ(loop["threads"], 4);
  EXPECT_EQ(loop["wall_nanoseconds"], 1500 * kMs);
  EXPECT_EQ(loop["slowest"]["children"][0]["title"], "Build");
}

TEST(Json, AnyTitleGivesValidJson) {
  const auto round_trip = [](std::string title) {
    return json::parse(to_json(phase(std::move(title), 1)))["title"].get<std::string>();
  };
  EXPECT_EQ(round_trip("\"q\" \\ \n\x01 é€😀"), "\"q\" \\ \n\x01 é€😀");
  EXPECT_EQ(round_trip("\xc0\x80|\xed\xa0\x80|\xe2\x82"), "��|���|��");
}

TEST(Trace, HasATrackForEachThreadWithParentsFirst) {
  Timing timing("Root", fake_options({.memory = true, .trace = true}));
  for (int round = 0; round < 2; ++round) {
    auto merger = timing.merger("Loop", 3);
    spend(merger.task(2, "a.B").timing(), "Build", 2);
  }
  const json trace = json::parse(timing.trace_json());
  std::string slices;
  int counters = 0;
  for (const json& event : trace["traceEvents"]) {
    if (event["ph"] == "C") ++counters;
    if (event["ph"] == "M") slices += "\n" + event["args"]["name"].get<std::string>() + ":";
    if (event["ph"] != "X") continue;
    slices += " " + event["name"].get<std::string>() + "/" + event["tid"].dump() + "@" +
              event["ts"].dump() + "+" + event["dur"].dump();
  }
  EXPECT_EQ(slices, R"(
Main thread: Root/1@0.0+4000.0 Loop/1@0.0+2000.0 Loop/1@2000.0+2000.0
Worker 2: a.B/2@0.0+2000.0 Build/2@0.0+2000.0 a.B/2@2000.0+2000.0 Build/2@2000.0+2000.0)");
  EXPECT_EQ(counters, 6);
}

}  // namespace
}  // namespace dexlab::timing
