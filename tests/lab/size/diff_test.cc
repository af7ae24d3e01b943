#include "lab/size/diff.h"

#include <gmock/gmock.h>

#include "lab/size/budget.h"
#include "lab/size/programs.h"

namespace dexlab::size {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Profile profile_with(const std::vector<Row>& classes, int64_t padding = 0) {
  Profile profile{.total = total_bytes(classes) + padding};
  for (const Row& row : classes) profile.classes.push_back({row});
  if (padding != 0) profile.overhead = {{"(shared overhead: padding)", 0, padding}};
  return profile;
}

TEST(Breakdowns, DepthFilterAndTopKeepTheSum) {
  const Profile profile =
      profile_with({{"Main", 1}, {"a.b.C", 10, 1}, {"a.b.c.D", 20}, {"a.x.E", 40}}, 100);
  const Row padding{"(shared overhead: padding)", 0, 100};
  EXPECT_THAT(largest_first(breakdown(profile, Level::kPackage, {.depth = 2})),
              ElementsAre(padding, Row{"a.x", 40}, Row{"a.b", 30, 1}, Row{"(default package)", 1}));
  EXPECT_THAT(largest_first(breakdown(profile, Level::kPackage, {.depth = 1, .filter = "a.b"})),
              ElementsAre(Row{"a", 30, 1}, Row{"(filtered out)", 41, 100}));
  EXPECT_THAT(largest_first(breakdown(profile, Level::kClass), 1),
              ElementsAre(Row{"a.x.E", 40}, Row{"(3 more)", 31, 1}, padding));
}

TEST(Diffs, ClassifyAndRankInEitherDirection) {
  const std::vector<Change> changes =
      match_rows({{"gone", 30}, {"grown", 10}, {"resplit", 5, 5}, {"same", 7}, {"shrunk", 100}},
                 {{"added", 40}, {"grown", 15}, {"resplit", 5, 4}, {"same", 7}, {"shrunk", 50}});
  EXPECT_THAT(tally(changes).counts, ElementsAre(1, 1, 1, 1, 1));
  EXPECT_EQ(tally(changes).shared_only, 1);

  std::vector<std::string> lines;
  for (const Change& change : largest_first(changes, 3)) {
    lines.push_back(
        fmt::format("{} {} {}", change.name, name_of(change.status()), change.growth()));
  }
  EXPECT_THAT(lines, ElementsAre("shrunk shrunk -50", "added added 40", "gone removed -30",
                                 "(2 more) grown 4"));
}

TEST(Diffs, RenamingIsNotGrowth) {
  const auto build = [](const std::string& first, const std::string& second) {
    TestProgram program;
    program.add_class("L" + first + ";", {{.name = first, .strings = {"a long constant"}}});
    program.add_class("L" + second + ";", {{.name = second}});
    return profile_of(
        {program.dex()}, {},
        fmt::format("Big -> {0}:\n void big() -> {0}\nSmall -> {1}:\n void small() -> {1}", first,
                    second));
  };
  const std::vector<Change> changes = match_rows(owned_rows(build("a", "b"), Level::kMethod),
                                                 owned_rows(build("b", "a"), Level::kMethod));
  EXPECT_THAT(tally(changes).counts, ElementsAre(0, 0, 0, 0, 4));
}

TEST(Budgets, UnderstandUnitsAndPercentages) {
  const Profile profile = profile_with({{"A", 10'000}});
  const std::vector<std::pair<const char*, int64_t>> cases{
      {"0", 0},         {"512", 512},      {"+512 B", 512}, {"2kB", 2000}, {"1.001 KB", 1001},
      {"1.5KiB", 1536}, {"1mib", 1 << 20}, {"0.29%", 29},   {"2 %", 200},  {"-1KiB", -1024}};
  for (const auto& [text, allowed] : cases)
    EXPECT_EQ(Budget(text).judge(profile, profile).allowed, allowed) << text;
  for (const char* text :
       {"", "many", "10K", "1,000", "10.000", "1e3", "nan%", "inf", "a.b=", "9999999999MiB"}) {
    EXPECT_THROW((void)Budget(text), Error) << text;
  }
}

TEST(Budgets, AScopeIsAPackageOrClassWithAllInsideIt) {
  const Profile before = profile_with({{"a.b.C", 100}, {"a.bc.D", 100}});
  const Profile after =
      profile_with({{"a.b.C", 101}, {"a.b.C$1", 2}, {"a.b.x.E", 4}, {"a.bc.D", 900}});
  EXPECT_FALSE(Budget("a.b=7").judge(before, after).is_exceeded());
  EXPECT_TRUE(Budget("a.b=6%").judge(before, after).is_exceeded());
  EXPECT_EQ(Budget("a.b.C=0").judge(before, after).growth, 3);
  EXPECT_THAT([&] { Budget("a.typo=1").judge(before, after); },
              ThrowsMessage<Error>(HasSubstr("neither build has")));
}

}  // namespace
}  // namespace dexlab::size
