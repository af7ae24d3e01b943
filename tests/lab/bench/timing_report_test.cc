#include "lab/bench/workloads/timing_report.h"

#include <gmock/gmock.h>

#include "support/files/files.h"
#include "testing/paths.h"

namespace dexlab::bench {
namespace {

using history::Phase;
using history::PhaseKind;
using ::testing::ElementsAre;

size_t count_phases(const Phase& phase) {
  size_t count = 1;
  for (const Phase& child : phase.children) count += count_phases(child);
  return count;
}

TEST(TimingReport, ReadsEveryLineOfARealD8Report) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::string text = read_file(testing::shared_data("d8/print-times.txt"));
  const Phase root = parse_timing_report(text).value();
  EXPECT_EQ(root.title, "D8 9.4.17");
  EXPECT_THAT(root.samples, ElementsAre(5100e6));

  const Phase& wave = root.children.at(1).children.at(0).children.at(1);
  ASSERT_EQ(wave.children.size(), 2);
  const Phase& merge = wave.children[0];
  EXPECT_EQ(std::tie(merge.title, merge.kind, merge.tasks, merge.threads, merge.samples[0]),
            std::tuple("Class conversion", PhaseKind::kMerge, 191, 2, 9709e6));
  EXPECT_EQ(wave.children[1].kind, PhaseKind::kSlowest);
  EXPECT_EQ(wave.children[1].title, "okhttp3.Handshake");

  size_t unaccounted = 0;
  for (size_t at = 0; (at = text.find("Unaccounted", at + 1)) != std::string::npos;) ++unaccounted;
  EXPECT_EQ(count_phases(root), std::ranges::count(text, '\n') - 1 - unaccounted);
}

TEST(TimingReport, SkipsOtherLinesAndKeepsColonsInTitles) {
  const Phase root = parse_timing_report(
                         "Warning: x: 5ms\r\nRecorded timings:\r\nR8: 61500ms (1m1s)\r\n"
                         "  Memory start: 1.024k, end: 3.072k, delta: 2.048k\r\n"
                         "  - (5%) Step: 1: 12ms\r\nInfo: noise\r\n"
                         "  - MERGE Work: 7ms (unknown thread count)\r\n")
                         .value();
  EXPECT_EQ(root,
            (Phase{"R8",
                   PhaseKind::kPlain,
                   {61500e6},
                   0,
                   0,
                   {{"Step: 1", PhaseKind::kPlain, {12e6}}, {"Work", PhaseKind::kMerge, {7e6}}}}));
  EXPECT_FALSE(parse_timing_report("nothing here"));
  EXPECT_FALSE(parse_timing_report("Recorded timings:\n"));
}

TEST(TimingReport, IterationsLineUpByTitle) {
  Phase total;
  size_t iteration = 0;
  for (const std::string body : {"  - MERGE W: 4ms\n  - SLOWEST (1%) x: 2ms\n  - (1%) A: 1ms\n",
                                 "  - (1%) B: 3ms\n  - MERGE W: 5ms\n  - SLOWEST (1%) y: 3ms\n"}) {
    add_timing(total, *parse_timing_report("Recorded timings:\nD8: 9ms\n" + body), iteration++);
  }
  pad_timing(total, 2);
  EXPECT_THAT(total.children,
              ::testing::UnorderedElementsAre(Phase{"W", PhaseKind::kMerge, {4e6, 5e6}},
                                              Phase{"x", PhaseKind::kSlowest, {2e6, 3e6}},
                                              Phase{"A", PhaseKind::kPlain, {1e6, 0}},
                                              Phase{"B", PhaseKind::kPlain, {0, 3e6}}));
}

}  // namespace
}  // namespace dexlab::bench
