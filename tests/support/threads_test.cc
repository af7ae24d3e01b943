// What parallel passes are made of: the loop, each worker's arena and the shared intern table.
#include <gtest/gtest.h>

#include <set>
#include <thread>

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

TEST(Arena, ObjectsAreAlignedAndNeverOverlap) {
  Arena arena;
  for (int round = 0; round < 2; ++round) {
    std::vector<std::span<uint8_t>> objects;
    for (size_t i = 0; i < 22; ++i) objects.push_back(arena.array<uint8_t>((1 << i) + 1, i));
    for (size_t i = 0; i < objects.size(); ++i) {
      EXPECT_EQ(reinterpret_cast<uintptr_t>(objects[i].data()) % 8, 0);
      EXPECT_EQ(std::ranges::count(objects[i], i), objects[i].size());
    }
    arena.reset();
  }
}

TEST(InternTable, ThreadsAgreeOnDenseIdsEvenWhenHashesCollide) {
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
  EXPECT_EQ(table.size(), kKeys + 1);
  EXPECT_EQ(std::ranges::count(ids, ids[0]), ids.size());
  for (uint32_t key = 0; key < kKeys; ++key) ASSERT_EQ(table[ids[0][key]], key);
}

}  // namespace
}  // namespace dexlab
