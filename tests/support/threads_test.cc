// What parallel passes are made of: the loops and the shared intern table.
#include <dexlab/timing.h>
#include <gtest/gtest.h>

#include <set>
#include <thread>

#include "support/crew.h"
#include "support/intern_table.h"
#include "support/parallel.h"
#include "testing/errors.h"

namespace dexlab {
namespace {

TEST(ParallelFor, RunsEachItemOnce) {
  std::vector<std::atomic<int>> runs(1000);
  parallel_for(runs.size(), 8, [&](size_t index, unsigned worker) {
    EXPECT_LT(worker, 8);
    ++runs[index];
  });
  EXPECT_TRUE(std::ranges::all_of(runs, [](const auto& count) { return count == 1; }));
}

TEST(ParallelFor, OneItemRunsOnTheCallersThread) {
  std::thread::id used;
  parallel_for(1, 8, [&](size_t, unsigned) { used = std::this_thread::get_id(); });
  EXPECT_EQ(used, std::this_thread::get_id());
}

TEST(ParallelFor, ReportsTheLowestFailureEvenIfItComesLast) {
  std::atomic<bool> other_failed = false;
  const auto work = [&](size_t index, unsigned) {
    while (index == 0 && !other_failed) std::this_thread::yield();
    other_failed = true;
    fail("item {}", index);
  };
  EXPECT_EQ(testing::error_of([&] { parallel_for(100, 2, work); }), "item 0");
}

TEST(ParallelFor, InnerLoopsShareTheThreadsOfTheOutermost) {
  for (const size_t outer_items : {1, 2, 20}) {
    std::atomic<int> running = 0;
    std::atomic<int> runs = 0;
    parallel_for(outer_items, 3, [&](size_t, unsigned) {
      parallel_for(50, 8, [&](size_t, unsigned) {
        EXPECT_LE(++running, 3);
        std::this_thread::yield();
        --running;
        ++runs;
      });
    });
    EXPECT_EQ(runs, outer_items * 50);
  }
}

TEST(ParallelFor, InnerLoopGetsTheThreadsThatTheOuterOneLeaves) {
  std::atomic<int> arrived = 0;
  parallel_for(1, 3, [&](size_t, unsigned) {
    parallel_for(3, 3, [&](size_t, unsigned) {
      for (++arrived; arrived < 3;) std::this_thread::yield();
    });
  });
  EXPECT_EQ(arrived, 3);
}

TEST(ThreadPool, LoopsAtAnyDepthUseItsThreadsAndNoOthers) {
  // Each item waits for the others, so each of the three is on a thread of its own.
  const auto threads_of_nested_loop = [] {
    std::vector<std::thread::id> ids(3);
    std::atomic<int> arrived = 0;
    parallel_for(1, 3, [&](size_t, unsigned) {
      parallel_for(3, 8, [&](size_t i, unsigned) {
        ids[i] = std::this_thread::get_id();
        for (++arrived; arrived < 3;) std::this_thread::yield();
      });
    });
    return std::set(ids.begin(), ids.end());
  };
  ThreadPool pool;
  std::set<std::thread::id> used;
  pool.run([&] { used = threads_of_nested_loop(); });
  EXPECT_EQ(testing::error_of([&] { pool.run([] { fail("no good"); }); }), "no good");
  pool.run([&] { EXPECT_EQ(threads_of_nested_loop(), used); });
  used.merge(threads_of_nested_loop());
  EXPECT_EQ(used.size(), 5) << "a loop outside the pool shares only the caller's thread";
}

TEST(Crew, RunsCoverEachItemOnceAndDoNotDependOnTheThreads) {
  timing::Timing timing;
  for (const unsigned threads : {1, 4}) {
    std::vector<size_t> run_of(1001, SIZE_MAX);
    Crew(threads, timing).for_each_run("Runs", run_of.size(), 100, [&](Crew::Run run) {
      EXPECT_LT(run.worker, threads);
      for (size_t i = run.begin; i < run.end; ++i) run_of[i] = run.begin;
    });
    for (size_t i = 0; i < run_of.size(); ++i) ASSERT_EQ(run_of[i], i / 100 * 100);
  }
}

TEST(InternTable, ThreadsAgreeOnSmallIdsEvenWhenHashesCollide) {
  constexpr uint32_t kKeys = 20000;
  InternTable<uint32_t> table;
  std::vector<std::vector<uint32_t>> ids(4);
  parallel_for(ids.size(), ids.size(), [&](size_t thread, unsigned) {
    for (uint32_t key = 0; key < kKeys; ++key) {
      ids[thread].push_back(table.intern((key / 3) * 0x9e3779b97f4a7c15,
                                         [&](uint32_t entry) { return entry == key; },
                                         [&] { return key; }));
    }
  });
  EXPECT_LE(table.size(), kKeys + 1 + (64 * ids.size())) << "each thread may leave a block unused";
  EXPECT_EQ(std::ranges::count(ids, ids[0]), ids.size());
  for (uint32_t key = 0; key < kKeys; ++key) ASSERT_EQ(table[ids[0][key]], key);
}

}  // namespace
}  // namespace dexlab
