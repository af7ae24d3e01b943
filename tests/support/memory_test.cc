// Arenas, and the blocks that they are made of.
#include <gtest/gtest.h>

#include <random>

#include "support/arena_pool.h"
#include "support/parallel.h"
#include "support/slabs.h"

namespace dexlab {
namespace {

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

TEST(Arena, ObjectsOfRandomSizesSurviveTheReuseOfBlocks) {
  std::mt19937 random(1);
  Arena arena;
  for (int round = 0; round < 30; ++round) {
    std::vector<std::span<uint8_t>> objects(random() % 40);
    for (size_t i = 0; i < objects.size(); ++i)
      objects[i] = arena.array<uint8_t>(random() % (size_t{2} << (random() % 20)), i);
    for (size_t i = 0; i < objects.size(); ++i)
      ASSERT_EQ(std::ranges::count(objects[i], i), objects[i].size());
    arena.reset();
  }
}

TEST(ArenaPool, LeasesThatOverlapHaveDifferentArenas) {
  ArenaPool pool;
  const Arena* first = nullptr;
  {
    ArenaPool::Lease outer(pool);
    ArenaPool::Lease inner(pool);
    first = &outer.arena();
    EXPECT_NE(first, &inner.arena());
  }
  EXPECT_EQ(&ArenaPool::Lease(pool).arena(), first);
}

TEST(Slabs, BlocksOfManyThreadsNeverOverlap) {
  parallel_for(4, 4, [](size_t seed, unsigned) {
    std::mt19937 random(seed);
    // A mark in each unit shows whether another block was given any of it.
    std::vector<std::span<uint8_t>> blocks(8);
    const auto give_back = [&](size_t i) {
      for (size_t at = 0; at < blocks[i].size(); at += slabs::kUnit)
        EXPECT_EQ(blocks[i][at], (8 * seed) + i);
      if (!blocks[i].empty()) slabs::give_back(blocks[i].data(), blocks[i].size());
    };
    for (int step = 0; step < 500; ++step) {
      const size_t i = random() % blocks.size();
      give_back(i);
      const size_t size = (1 + (random() % 63)) * slabs::kUnit;
      blocks[i] = {slabs::take(size), size};
      for (size_t at = 0; at < size; at += slabs::kUnit) blocks[i][at] = (8 * seed) + i;
    }
    for (size_t i = 0; i < blocks.size(); ++i) give_back(i);
  });
}

TEST(Slabs, BlockThatWasGivenBackIsUsedAgain) {
  uint8_t* const first = slabs::take(3 * slabs::kUnit);
  uint8_t* const second = slabs::take(3 * slabs::kUnit);
  slabs::give_back(first, 3 * slabs::kUnit);
  EXPECT_EQ(slabs::take(3 * slabs::kUnit), first);
  slabs::give_back(first, 3 * slabs::kUnit);
  slabs::give_back(second, 3 * slabs::kUnit);
}

}  // namespace
}  // namespace dexlab
