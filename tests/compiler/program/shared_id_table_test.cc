#include "compiler/program/shared_id_table.h"

#include <gtest/gtest.h>

#include <vector>

#include "support/parallel.h"

namespace dexlab::program {
namespace {

enum class Id : uint32_t {};

TEST(SharedIdTable, KeepsIdsApartOnBothSidesOfEachPowerOfTwo) {
  std::vector<uint32_t> ids = {0};
  for (int bit = 2; bit <= 24; ++bit) ids.insert(ids.end(), {(1U << bit) - 1, 1U << bit});
  const SharedIdTable<Id, uint32_t> table;
  parallel_for(ids.size(), 4, [&](size_t i, unsigned) {
    EXPECT_EQ(table.find(Id{ids[i]}), 0U) << ids[i];
    table.put(Id{ids[i]}, ids[i] + 1);
  });
  for (const uint32_t id : ids) EXPECT_EQ(table.find(Id{id}), id + 1);
}

TEST(SharedIdTable, ComputesAValueOnce) {
  const SharedIdTable<Id, uint8_t> table;
  uint8_t calls = 0;
  const auto count = [&] { return ++calls; };
  EXPECT_EQ(table.get(Id{7}, count), 1);
  EXPECT_EQ(table.get(Id{8}, count), 2);
  EXPECT_EQ(table.get(Id{7}, count), 1);
}

}  // namespace
}  // namespace dexlab::program
