#include "compiler/desugar/core_library/prefix_table.h"

#include <gtest/gtest.h>

namespace dexlab::desugar {
namespace {

TEST(PrefixTable, FindsTheLongestOfClassesAndPrefixes) {
  const PrefixTable table({{"La/b/", "package"},
                           {"La/b/C;", "earlier"},
                           {"La/b/C", "start"},
                           {"La/b/C;", "class"},
                           {"La/b/c/", "inner"}});
  const auto value_of = [&](std::string_view descriptor) -> std::string_view {
    const PrefixTable::Entry* entry = table.find(descriptor);
    return entry == nullptr ? "none" : entry->value;
  };
  EXPECT_EQ(value_of("La/b/C;"), "class");
  EXPECT_EQ(value_of("La/b/C$D;"), "start");
  EXPECT_EQ(value_of("La/b/D;"), "package");
  EXPECT_EQ(value_of("La/b/c/E;"), "inner");
  EXPECT_EQ(value_of("La/b/d/E;"), "package");
  for (const char* other : {"La/B;", "La/c/C;", "[La/b/C;", "I"})
    EXPECT_EQ(value_of(other), "none");
}

}  // namespace
}  // namespace dexlab::desugar
