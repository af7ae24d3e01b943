#include "analysis/table_steps.h"

#include <gmock/gmock.h>

#include "support/error.h"

namespace dexlab::analysis {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TableSteps steps_in(std::string_view text) { return find_table_steps(CsvTable(text, "t.csv")); }

TEST(TableSteps, SkipColumnsThatNumberOrNameTheRows) {
  const TableSteps found = steps_in(
      "Nightly sizes\n"
      "build;Date;Commit;size\n"
      "71;46001;1234567;1000\n"
      "72;46001;7654321;\n"
      "73;46001;1111111;1000\n"
      "74;46009;9999999;1010\n"
      "75;46009;2222222;1010\n");
  EXPECT_EQ(found.series, 1);
  ASSERT_EQ(found.steps.size(), 1);
  EXPECT_EQ(found.steps[0].series, "size");
  EXPECT_EQ(found.steps[0].step.index, 3);
  EXPECT_EQ(found.steps[0].label, "9999999");
}

TEST(TableSteps, RefuseTablesThatWouldBeMisread) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"a,b\n", "no rows"},
           {"name,state\nx,ok\n", "no column holds measurements"},
           {"name,time,size\nx,12 ms,5\n", "\"12 ms\" in column \"time\" has a unit"},
           {"day,time\n2026-02-03,1\n2026-02-01,5\n", "oldest first"},
           {"commit,benchmark,metric,value\na,App,time,1\n", "dexlab import"}}) {
    EXPECT_THAT([&text = text] { steps_in(text); }, ThrowsMessage<Error>(HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace dexlab::analysis
