#include <random>

#include "lab/history/dates.h"
#include "lab/history/import_fixture.h"

namespace dexlab::history {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(Dates, EveryUsualSpellingGivesTheSameMoment) {
  for (const char* text : {"2024-06-30T13:05:00Z",
                           "2024-06-30 15:05:00.25 +0200",
                           "2024-06-30T15:05+02:00",
                           "2024-06-30T15:05:00+02:00[Europe/Berlin]",
                           "20240630T130500Z",
                           "20240630130500",
                           "2024/6/30 13:05",
                           "30.06.2024 13:05",
                           "30/06/2024 13:05",
                           "6/30/24 1:05 PM",
                           "6/30/2024, 1:05:00 PM",
                           "30-Jun-2024 13:05",
                           "30 June 2024 13:05",
                           "June 30, 2024 1:05 pm",
                           "Sun Jun 30 15:05:00 2024 +0200",
                           "Sun Jun 30 06:05:00 PDT 2024",
                           "Sun, 30 Jun 2024 13:05:00 GMT",
                           "Sun Jun 30 2024 15:05:00 GMT+0200 (Summer Time)",
                           "1719752700",
                           "1719752700000",
                           "1719752700.5",
                           "1719752700 +0200"}) {
    EXPECT_EQ(parse_date(text), 1719752700) << text;
  }
  for (const char* text : {"01/02/2024", "12345", "2024-06-30 soon", "v1.2", ""}) {
    EXPECT_EQ(parse_date(text), std::nullopt) << text;
  }
}

using TimeOrderTest = ImportTest;

TEST_F(TimeOrderTest, OneCellTellsAColumnsOrderOfDayAndMonth) {
  import_text("commit,when,A (ns)\nc,13/02/2024,3\na,02/01/2024,1\nb,01/02/2024,2\n");
  EXPECT_THAT(series("A").samples, ElementsAre(1, 2, 3));
  EXPECT_THAT(complaint("commit,date,A\nx,02/01/2024,1\ny,01/02/2024,2\n"),
              HasSubstr("whether the day or the month comes first"));
}

TEST_F(TimeOrderTest, ATableFromNewToOldIsTurnedRoundWithinADayToo) {
  import_text("commit,date,A (ns)\nd,45473,4\nc,45473,3\nb,,2\na,45470,1\n");
  EXPECT_THAT(series("A").samples, ElementsAre(1, 2, 3, 4));
}

TEST_F(TimeOrderTest, CommitsFollowTheirDatesHoweverTheyAreSpreadOverFiles) {
  for (unsigned seed = 0; seed < 5; ++seed) {
    store = Store::open(dir / fmt::format("{}.db", seed));
    std::vector<int> numbers = {0, 1, 2, 3, 4, 5, 6, 7, 8};
    std::shuffle(numbers.begin(), numbers.end(), std::mt19937(seed));
    for (size_t start = 0; start < numbers.size(); start += 3) {
      std::string entries;
      for (const int number : std::span(numbers).subspan(start, 3)) {
        entries += fmt::format(
            R"({1}{{"commit": {{"id": "c{0}", "timestamp": "2024-03-1{0}T00:00:00Z"}}, "date": 1,
            "benches": [{{"name": "A", "value": {0}, "unit": "ns"}}]}})",
            number, entries.empty() ? "" : ",");
      }
      import_text(R"({"entries": {"S": [)" + entries + "]}}");
    }
    EXPECT_THAT(series("A").samples, ElementsAre(0, 1, 2, 3, 4, 5, 6, 7, 8)) << seed;
    for (int number = 1; number < 9; ++number) {
      EXPECT_THAT(store.find_commit(fmt::format("c{}", number)).value().parents,
                  ElementsAre(fmt::format("c{}", number - 1)));
    }
  }
}

TEST_F(TimeOrderTest, GitsParentsOutrankDates) {
  store.add_commits(std::vector<Commit>{{.hash = "a", .time = 1700000900, .parents = {"root"}},
                                        {.hash = "b", .time = 1700000000, .parents = {"a"}}});
  import_text("commit,date,A (ns)\nb,1700000000,2\na,1700000900,1\n");
  EXPECT_THAT(series("A").samples, ElementsAre(1, 2));
}

}  // namespace
}  // namespace dexlab::history
