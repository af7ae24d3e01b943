#include "lab/common/csv.h"

#include <gmock/gmock.h>

#include "support/error.h"

namespace dexlab {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::IsNan;

/// The message from reading every numeric column of `text`.
std::string refusal(std::string_view text) {
  try {
    const CsvTable table(text, "t.csv");
    for (size_t column = 0; column < table.header().size(); ++column) {
      if (table.is_numeric(column)) table.numbers(column);
    }
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Csv, ReadsOneTableHoweverItWasSaved) {
  for (const char* text : {
           "commit,time,size\na,1200.5,7\nb,0.25,2094332\n",
           "\ufeffcommit,time,size\r\na,1200.5,7\r\nb,0.25,2094332",
           "commit,time,size\ra,1200.5,7\r\r  \rb,0.25,2094332\r,,\r",
           "commit;time;size\na;1200,5;7\nb;0,25;2094332\n",
           "commit;time;size\na;1.200,5;7\nb;0,25;2.094.332\n",
           "commit;time;size\na;1\u00a0200,5;7\nb;0,25;2\u202f094\u202f332\n",
           "commit;time;size\na;1'200.5;7\nb;0.25;2'094'332\n",
           "commit\ttime\tsize\na\t1200,5\t7\nb\t,25\t2094332\n",
           "sep=|\ncommit|time|size\na|1200.5|7\nb|0.25|2094332\n",
           "commit, time , size,\n a, \"1,200.5\", +7,\n\"b\",2.5E-1,\"2,094,332\",\n",
           "Nightly, all of it\n\ncommit;time;size\na;1200,5;7\nb;0,25;2094332\n",
           "Nightly,,\n,,\ncommit,time,size\na,1200.5,7\nb,0.25,2094332\n",
           "Host,ci-3\nRows,2\ncommit,time,size\na,1200.5,7\nb,0.25,2094332\n",
           ",Results,Results\ncommit,time,size\na,1200.5,7\nb,0.25,2094332\n",
           "commit,time,size\na,1200.5,7\n\ncommit,time,size\nb,0.25,2094332\n",
           "commit,time,size\na,1200.5,7\nb,0.25,2094332\nTotal,1200.75,2094339\n",
           "commit,time,size\n,ms,(bytes)\na,1200.5,7\nb,0.25,2094332\n",
           "```csv\ncommit,time,size\na,1200.5,7\nb,0.25,2094332\n```\n",
       }) {
    SCOPED_TRACE(text);
    const CsvTable table(text, "t.csv");
    ASSERT_THAT(table.header(), ElementsAre("commit", "time", "size"));
    EXPECT_FALSE(table.is_numeric(0));
    EXPECT_EQ(table.rows().at(0).cells[0], "a");
    EXPECT_THAT(table.numbers(1), ElementsAre(1200.5, 0.25));
    EXPECT_THAT(table.numbers(2), ElementsAre(7, 2094332));
  }
}

TEST(Csv, ReadsASingleColumn) {
  for (const char* text :
       {"time\n1.5\n2\n3.25\n", "time\n1,5\n2\n3,25\n", "Report\n\ntime\n1.5\n2\n3.25\n"}) {
    SCOPED_TRACE(text);
    const CsvTable table(text, "t.csv");
    EXPECT_THAT(table.header(), ElementsAre("time"));
    EXPECT_THAT(table.numbers(0), ElementsAre(1.5, 2, 3.25));
  }
}

TEST(Csv, SaysWhatItAssumed) {
  EXPECT_THAT(CsvTable("a,b\n1,2\n", "t.csv").notes(), IsEmpty());
  EXPECT_THAT(CsvTable("Title\na,b\n1,2\n", "t.csv").notes(),
              ElementsAre("t.csv, line 2: the table is taken to start here"));
  const CsvTable bare("1,2\n3,4\n", "t.csv");
  EXPECT_THAT(bare.header(), ElementsAre("column 1", "column 2"));
  EXPECT_THAT(bare.numbers(1), ElementsAre(2, 4));
  EXPECT_THAT(bare.notes(), ElementsAre(HasSubstr("no header")));
}

TEST(Csv, KeepsRowsThatOnlyLookSpecial) {
  EXPECT_EQ(CsvTable("name,time\nread,3\nwrite,4\ntotal,9\n", "t.csv").rows().size(), 3);
  EXPECT_EQ(CsvTable(",name,time\n0,a,3\nx,b,n/a\n2,c,4\n", "t.csv").rows().size(), 3);
  EXPECT_EQ(CsvTable("a,b,c,d,e\n1,,,,\n,,,,2\n,3,,,\n", "t.csv").rows().size(), 3);
}

TEST(Csv, GapsAreGaps) {
  const CsvTable table("n,time\n1,\n2,NaN\n3,n/a\n4,#DIV/0!\n5,-inf\n6\n7,\u22123\n", "t.csv");
  EXPECT_THAT(table.numbers(1),
              ElementsAre(IsNan(), IsNan(), IsNan(), IsNan(), IsNan(), IsNan(), -3));
  EXPECT_THAT(CsvTable("time\n1\n\"\"\n2\n", "t.csv").numbers(0), ElementsAre(1, IsNan(), 2));
}

TEST(Csv, FindsColumnsByLooseName) {
  const CsvTable table("Commit ID,Value\na,1\n", "t.csv");
  EXPECT_EQ(table.find_column("commit_id"), 0);
  EXPECT_EQ(table.find_column("value"), 1);
  EXPECT_EQ(table.find_column("unit"), std::nullopt);
}

TEST(Csv, SettlesThreeDecimalsByTheOtherColumns) {
  EXPECT_THAT(CsvTable("a,b\n1.234,2\n", "t.csv").numbers(0), ElementsAre(1.234));
  EXPECT_THAT(CsvTable("a;b\n1.234;0.5\n", "t.csv").numbers(0), ElementsAre(1.234));
  EXPECT_THAT(CsvTable("a;b\n1.234;0,5\n", "t.csv").numbers(0), ElementsAre(1234));
  EXPECT_THAT(refusal("a;b\n1.234;2\n"), HasSubstr("line 2: \"1.234\" in column \"a\" could"));
  EXPECT_THAT(refusal("a,b\n\"1,234\",2\n"), HasSubstr("decimals or thousands"));
}

TEST(Csv, RefusesWhatItCannotReadSafely) {
  EXPECT_EQ(refusal("\n,,\n"), "t.csv: the table is empty");
  EXPECT_EQ(refusal("a,b\n1,2\n3,4\nabout 5,6\n"),
            "t.csv, line 4: \"about 5\" in column \"a\" is not a number");
  EXPECT_THAT(refusal("a,b\n1,2\n1,5,2\n3,4\n"), HasSubstr("line 3: 3 fields, but the header"));
  EXPECT_THAT(refusal("a;b\n1,5;2\n2,5;2\n3.5;2\n"), HasSubstr("another decimal mark"));
  EXPECT_THAT(refusal("a,b\n\"x\ny\",2\n\"z,3\n"), HasSubstr("line 4: a quotation mark"));
  EXPECT_THAT(refusal("a,b\ncaf\xe9,2\n"), HasSubstr("line 2: not UTF-8"));
  EXPECT_THAT(refusal(std::string_view("a\0,\0b\0", 6)), HasSubstr("line 1: not UTF-8"));
}

TEST(Csv, WrittenFieldsReadBackAndAreNeverFormulas) {
  EXPECT_EQ(csv_field("=1+1"), "'=1+1");
  EXPECT_EQ(csv_field("a/b c"), "a/b c");
  for (const char* text : {"=1+1", "'=x", "'a", "'", "@a,b", "say \"hi\"", "a;b", "two\nlines"}) {
    const CsvTable table("name,value\n" + csv_field(text) + ",1\n", "t.csv");
    EXPECT_EQ(table.rows().at(0).cells[0], text);
  }
}

}  // namespace
}  // namespace dexlab
