#include <gmock/gmock.h>

#include "lab/size/measure.h"
#include "lab/size/programs.h"
#include "testing/paths.h"

namespace dexlab::size {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// Its id, length, text and terminator.
int64_t string_bytes(std::string_view text) { return 4 + 1 + std::ssize(text) + 1; }

int64_t length_of(const std::vector<std::string>& files) {
  int64_t bytes = 0;
  for (const std::string& file : files) bytes += std::ssize(file);
  return bytes;
}

TEST(Attribution, FollowsTheRuleToTheByte) {
  TestProgram program;
  program.add_class("LA;", {{.name = "f", .strings = {"both!!", "mine"}, .calls = {"LB;->g"}}});
  program.add_class("LB;", {{.name = "g", .strings = {"both!!"}}});
  const Profile profile = profile_of({program.dex()});

  // class_def, the sizes of class_data, and the type. Object's type is split between the two.
  const int64_t rest = 32 + 4 + 4 + string_bytes("LA;");
  const int64_t object = 4 + string_bytes("Ljava/lang/Object;");
  // The entry in class_data, the method id and name, and the code item's header and return.
  const int64_t method = 3 + 8 + string_bytes("f") + 16 + 2;
  // The proto, void's type and "V". 35 bytes, of which rounding takes the odd one.
  const int64_t common = 12 + 4 + string_bytes("V") + string_bytes("both!!");
  EXPECT_THAT(owned_rows(profile, Level::kMethod),
              ElementsAre(Row{"A#(class and fields)", rest, object / 2},
                          Row{"A#f()", method + 4 + 4 + 6 + string_bytes("mine"), common / 2},
                          Row{"B#(class and fields)", rest, object / 2},
                          Row{"B#g()", method + 4, common / 2}));
  EXPECT_EQ(overhead(profile, "rounding"), 1);
  EXPECT_EQ(overhead(profile, "wide indices"), 2) << "two code offsets of two bytes";
}

TEST(Attribution, MethodsOfOneClassSplitWhatTheyBothUse) {
  const auto method_bytes = [](std::vector<std::string> strings) {
    TestProgram program;
    program.add_class(
        "LA;", {{.name = "f", .strings = {"1234"}}, {.name = "g", .strings = std::move(strings)}});
    return row_named(profile_of({program.dex()}), Level::kMethod, "A#f()").exclusive;
  };
  EXPECT_EQ(method_bytes({}) - method_bytes({"1234"}), string_bytes("1234") / 2);
}

TEST(Attribution, EqualCodeIsSplitOnlyWhereTheCompilerSharesIt) {
  TestProgram program;
  program.add_class("LA;", {{.name = "f"}});
  program.add_class("LB;", {{.name = "g"}});
  const Row apart = row_named(profile_of(program.write({})), Level::kClass, "A");
  const Row shared = row_named(profile_of(program.write({.share_code = true})), Level::kClass, "A");
  EXPECT_EQ(apart.exclusive - shared.exclusive, 18);
  EXPECT_EQ(shared.shared - apart.shared, 9);
}

TEST(Attribution, MarkersAndUnusedStringsAreOverhead) {
  TestProgram program;
  program.add_class("LA;");
  const Profile profile = profile_of(program.write({.filler_strings = 1, .marker = "~~~{}"}));
  EXPECT_EQ(overhead(profile, "unused items"), string_bytes("!0"));
  EXPECT_EQ(overhead(profile, "markers and checksums"), string_bytes("~~~{}"));
  EXPECT_TRUE(profile.files.at(0).markers.empty());
}

TEST(Attribution, AClassDefinedTwiceIsOneRow) {
  TestProgram program;
  program.add_class("LA;", {{.name = "f"}});
  const std::vector<std::string> files{program.dex(), program.dex()};
  const Profile profile = profile_of(files);
  EXPECT_THAT(names_at(profile, Level::kMethod), ElementsAre("A#(class and fields)", "A#f()"));
  expect_exact_sums(profile, length_of(files));
}

TEST(Attribution, CountsInstructionsAsR8Does) {
  TestProgram program;
  program.add_class("LA;", {{.name = "a", .strings = {"x"}},
                            {.name = "b", .strings = {"x"}, .annotation = "LOther;"},
                            {.name = "c",
                             .strings = {"x", "y"},
                             .annotation = "Landroidx/compose/runtime/Composable;"}});
  const testing::TempDir folder;
  const std::string dex = program.write({.share_code = true}).at(0);
  folder.write("out/classes.dex", dex);
  const std::vector<std::string> paths{folder / "out", folder.write("log.txt", "no DEX")};

  const OutputSizes sizes = measure_outputs(paths);
  EXPECT_EQ(sizes.instruction_units, 3 + 3 + 5);
  EXPECT_EQ(sizes.composable_units, 5);
  EXPECT_EQ(sizes.dex_bytes, dex.size());
  EXPECT_EQ(total_bytes(sizes.classes), dex.size());
  EXPECT_EQ(measure_outputs(std::span(paths).last(1)).dex_bytes, 0);
}

TEST(GeneratedPrograms, SumsAreExactAndNoRowDependsOnTheLayout) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    TestProgram program;
    program.add_random_classes(seed, 2 + (seed * 3));
    const bool share_code = seed % 2 == 1;
    // More than 65,535 strings make every string load a jumbo one, which moves all addresses.
    const size_t filler = seed % 8 < 2 ? 66'000 : 200;
    const std::vector<Layout> layouts{{.files = 1},
                                      {.files = 3, .seed = seed},
                                      {.files = 50, .seed = seed},
                                      {.files = 3, .seed = seed + 1, .is_container = true},
                                      {.filler_strings = filler}};
    std::vector<Row> expected;
    for (Layout layout : layouts) {
      layout.share_code = share_code;
      const std::vector<std::string> files = program.write(layout);
      const Profile profile = profile_of(files);
      expect_exact_sums(profile, length_of(files));
      if (layout.filler_strings == 0) {
        EXPECT_EQ(overhead(profile, "unused items"), 0);
      }
      if (expected.empty()) expected = owned_rows(profile, Level::kMethod);
      ASSERT_THAT(owned_rows(profile, Level::kMethod), ::testing::ContainerEq(expected))
          << layout.files << " files, " << layout.filler_strings << " more strings";
    }
  }
}

TEST(GeneratedPrograms, DamageGivesAnErrorOrExactSums) {
  TestProgram program;
  program.add_random_classes(1, 6);
  std::mt19937 random(1);
  int refused = 0;
  for (const bool is_container : {false, true}) {
    const std::string whole =
        program.write({.files = is_container ? 2U : 1U, .is_container = is_container}).at(0);
    for (int round = 0; round < 500; ++round) {
      std::string damaged = whole;
      for (int i = 0; i < 2; ++i) damaged[random() % damaged.size()] = static_cast<char>(random());
      try {
        const Profile profile = profile_of({damaged});
        ASSERT_EQ(total_bytes(breakdown(profile, Level::kMethod)), whole.size()) << round;
        ASSERT_EQ(total_bytes(breakdown(profile, Level::kSection)), whole.size()) << round;
      } catch (const Error& error) {
        ASSERT_THAT(error.what(), HasSubstr("input0"));
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 100);
}

TEST(Attribution, OverlappingItemsAreRefused) {
  TestProgram program;
  program.add_class("LA;", {{.name = "f", .strings = {std::string(5000, 'z')}}});
  std::string dex = program.dex();
  const auto ids = load<dex::Header>(dex.data()).string_ids;
  std::memcpy(&dex[ids.offset], &dex[ids.offset + (4 * (ids.size - 1))], 4);
  EXPECT_THAT([&] { profile_of({dex}); }, ThrowsMessage<Error>(HasSubstr("its items overlap")));
}

}  // namespace
}  // namespace dexlab::size
