#include <dexlab/timing.h>
#include <gtest/gtest.h>
#include <malloc.h>

#include <csignal>
#include <stdexcept>
#include <thread>

#include "timing/fake_clock.h"

namespace dexlab::timing {
namespace {

TEST(Phases, SameTitledSiblingsAccumulateInFirstSeenOrder) {
  Timing timing("Root", fake_options());
  spend(timing, "B", 20);
  timing.begin("A");
  spend(timing, "B", 5);
  timing.end();
  spend(timing, "B", 30);

  const Node root = timing.finish();
  EXPECT_EQ(root.nanoseconds, 55 * kMs);
  ASSERT_EQ(root.children.size(), 2);
  EXPECT_EQ(root.children[0], (Node{.title = "B", .nanoseconds = 50 * kMs, .count = 2}));
  EXPECT_EQ(root.children[1].children.at(0).nanoseconds, 5 * kMs);
}

TEST(Phases, TimeReturnsValuesAndReferences) {
  Timing timing("Root");
  int value = 1;
  EXPECT_EQ(timing.time("Value", [] { return 7; }), 7);
  EXPECT_EQ(&timing.time("Reference", [&]() -> int& { return value; }), &value);
}

TEST(Phases, AGuardCanEndEarly) {
  Timing timing("Root", fake_options());
  auto first = timing.scope("First");
  pass(3);
  first.end();
  spend(timing, "Second", 4);
  EXPECT_EQ(timing.finish().children.at(0).nanoseconds, 3 * kMs);
}

TEST(Phases, AnExceptionClosesPhasesUpToTheGuard) {
  Timing timing("Root", fake_options());
  const auto failing = [&] {
    timing.begin("Inner");
    pass(2);
    throw std::runtime_error("failed");
  };
  EXPECT_THROW(timing.time("Outer", failing), std::runtime_error);
  spend(timing, "Next", 1);
  const Node root = timing.finish();
  EXPECT_EQ(root.children.at(0).children.at(0).nanoseconds, 2 * kMs);
  EXPECT_EQ(root.children.at(1).title, "Next");
}

TEST(Phases, EndAllClosesEveryOpenPhase) {
  Timing timing("Root", fake_options());
  for (int i = 0; i < 5; ++i) timing.begin("Nested");
  pass(7);
  timing.end_all();
  pass(1);
  const Node root = timing.finish();
  int depth = 0;
  for (const Node* node = &root; !node->children.empty(); ++depth) {
    node = node->children.data();
    EXPECT_EQ(node->nanoseconds, 7 * kMs);
  }
  EXPECT_EQ(depth, 5);
}

TEST(Phases, FinishingTwiceGivesTheSameTree) {
  Timing timing("Root", fake_options());
  spend(timing, "Before", 1);
  const Node first = timing.finish();
  spend(timing, "After", 1);
  EXPECT_EQ(timing.finish(), first);
}

TEST(Phases, TheDefaultProbesReadTheSystem) {
  Timing timing("Root", {.memory = true});
  std::this_thread::sleep_for(std::chrono::milliseconds(2));
  const Node root = timing.finish();
  EXPECT_GE(root.nanoseconds, 2 * kMs);
  EXPECT_GT(root.memory.value_or(Memory{}).start, 100'000);
}

TEST(Off, RecordsAndAllocatesNothing) {
  const std::string_view title = "A title too long for a string's own small buffer";
  const std::size_t before = mallinfo2().uordblks;
  Timing timing;
  const auto phase = timing.scope(title);
  auto merger = timing.merger(title, 64);
  const auto task = merger.task(63, title);
  task.timing().begin(title);
  EXPECT_EQ(mallinfo2().uordblks, before);
  EXPECT_FALSE(task.timing().enabled());
  EXPECT_EQ(timing.finish(), Node{});
  EXPECT_EQ(timing.report(), "");
}

std::atomic<bool> interrupted = false;

TEST(Cancellation, ASignalStopsTheNextPhaseWhetherOnOrOff) {
  const auto previous = std::signal(SIGINT, [](int) { interrupted = true; });
  for (const bool on : {false, true}) {
    interrupted = false;
    Timing timing;
    timing.cancel_on(interrupted);
    if (on) timing.start("Root");
    auto merger = timing.merger("Loop", 2);
    const auto task = merger.task(0);
    std::raise(SIGINT);
    EXPECT_THROW(task.timing().begin("Phase"), Cancelled);
    EXPECT_THROW((void)merger.task(1), Cancelled);
    EXPECT_THROW((void)timing.scope("Phase"), Cancelled);
    EXPECT_THROW((void)timing.merger("Loop", 1), Cancelled);
  }
  std::signal(SIGINT, previous);
}

void run_task(Merger& merger, unsigned worker, std::string_view title, std::string_view phase,
              std::int64_t milliseconds) {
  const auto task = merger.task(worker, title);
  spend(task.timing(), phase, milliseconds);
}

TEST(Merging, SumsTasksAndKeepsOnlyTheSlowestOnesPhases) {
  Timing timing("Root", fake_options());
  auto merger = timing.merger("Loop", 2);
  run_task(merger, 0, "a", "Parse", 10);
  run_task(merger, 0, "b", "Build", 40);
  run_task(merger, 1, "c", "Build", 20);
  pass(30);
  merger.end();

  const Node loop = timing.finish().children.at(0);
  EXPECT_EQ(loop.nanoseconds, 70 * kMs) << "the loop's own time is no task";
  EXPECT_EQ(loop.wall_nanoseconds, 100 * kMs);
  EXPECT_EQ(loop.count, 3);
  EXPECT_EQ(loop.threads, 2);
  EXPECT_EQ(loop.children.at(1), (Node{.title = "Build", .nanoseconds = 60 * kMs, .count = 2}));
  const Node build{.title = "Build", .nanoseconds = 40 * kMs, .count = 1};
  EXPECT_EQ(loop.slowest.at(0),
            (Node{.title = "b", .nanoseconds = 40 * kMs, .count = 1, .children = {build}}));
}

TEST(Merging, TheSlowestTaskCanBeLeftOut) {
  Timing timing("Root", fake_options());
  auto merger = timing.merger("Loop", 1);
  merger.disable_slowest();
  run_task(merger, 0, "a", "Build", 10);
  merger.end();
  EXPECT_TRUE(timing.finish().children.at(0).slowest.empty());
}

TEST(Merging, LoopsNestAndRepeat) {
  Timing timing("Root", fake_options());
  for (int round = 1; round <= 2; ++round) {
    auto outer = timing.merger("Files", 1);
    for (int file = 0; file < 2; ++file) {
      const auto task = outer.task(0);
      auto inner = task.timing().merger("Classes", 2);
      run_task(inner, 1, "class", "Build", round);
    }
  }
  const Node files = timing.finish().children.at(0);
  EXPECT_EQ(files.count, 4);
  EXPECT_EQ(files.children.at(0).count, 4);
  EXPECT_EQ(files.children.at(0).nanoseconds, 6 * kMs);
  EXPECT_EQ(files.slowest.at(0).children.at(0).count, 1);
}

TEST(Merging, RealThreadsLoseNoTask) {
  constexpr unsigned kThreads = 4;
  Timing timing("Root", {.trace = true});
  auto merger = timing.merger("Loop", kThreads);
  std::vector<std::jthread> threads;
  threads.reserve(kThreads);
  for (unsigned worker = 0; worker < kThreads; ++worker) {
    threads.emplace_back([&merger, worker] {
      for (int i = 0; i < 1000; ++i) merger.task(worker).timing().time("Build", [] {});
    });
  }
  threads.clear();
  merger.end();
  const Node loop = timing.finish().children.at(0);
  EXPECT_EQ(loop.count, 4000);
  EXPECT_EQ(loop.children.at(0).count, 4000);
  EXPECT_LE(loop.nanoseconds, loop.wall_nanoseconds * kThreads);
}

}  // namespace
}  // namespace dexlab::timing
