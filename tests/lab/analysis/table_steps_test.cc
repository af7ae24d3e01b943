#include "lab/analysis/steps/table_steps.h"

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
           {"day,time\n02/01/2026,1\n01/02/2026,5\n", "day or the month"},
           {"commit,benchmark,metric,value\na,App,time,1\n", "dexlab import"}}) {
    EXPECT_THAT([&text = text] { steps_in(text); }, ThrowsMessage<Error>(HasSubstr(cause)));
  }
}

TEST(TableSteps, FollowTheDatesInAnySpellingAndOrder) {
  for (const char* text :
       {"day,size\n2026-02-04,9\n2026-02-03,9\n2026-02-02,5\n2026-02-01,5\n",
        "Date;size\n03.02.2026;9\n01.02.2026;5\n04.02.2026;9\n02.02.2026;5\n",
        "date,size\n3 Feb 2026,9\n2 Feb 2026,5\n31 Jan 2026,5\n1 Mar 2026,9\n",
        "timestamp,size\n1770000400,9\n1770000300,9\n1770000200,5\n1770000100,5\n",
        "date,size\n1/2/2026,9\n1/1/2026,9\n12/31/2025,5\n12/30/2025,5\n"}) {
    const TableSteps found = find_table_steps(CsvTable(text, "t.csv"), {SeriesKind::kExact});
    ASSERT_EQ(found.steps.size(), 1) << text;
    EXPECT_EQ(found.steps[0].step.index, 2) << text;
    EXPECT_EQ(found.steps[0].step.ratio.after, 9) << text;
  }
}

}  // namespace
}  // namespace dexlab::analysis
