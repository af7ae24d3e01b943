#include <gmock/gmock.h>

#include "support/error.h"
#include "support/text.h"
#include "tools/dexlab/command_line.h"
#include "tools/dexlab/help.h"
#include "tools/dexlab/render/table.h"
#include "tools/dexlab/units.h"

namespace dexlab::cli {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Command sample_command() {
  return {.name = "sample",
          .summary = "Show something",
          .options = {argument("FILE", "Inputs").repeated(),
                      option("--filter", "TEXT", "Only these").repeated(),
                      option("--by", "LEVEL", "Level").one_of({"class", "method"}),
                      option("--top", "N", "Rows").by_default("20"), json_flag()}};
}

Arguments parse(const std::vector<std::string>& words) {
  return parse_arguments(sample_command(), words).value();
}

TEST(CommandLine, ReadsOptionsAmongArguments) {
  const Arguments arguments =
      parse({"a", "--filter", "x,y", "b c", "--json", "--filter=[z]", "d,e"});
  EXPECT_THAT(arguments.list("FILE"), ElementsAre("a", "b c", "d,e"));
  EXPECT_THAT(arguments.list("--filter"), ElementsAre("x,y", "[z]"));
  EXPECT_TRUE(arguments.has("--json"));
  EXPECT_FALSE(arguments.has("--top"));
  EXPECT_EQ(arguments.integer("--top"), 20);
}

TEST(CommandLine, NamesWhatIsWrong) {
  EXPECT_THAT([] { parse({}); }, ThrowsMessage<Error>(HasSubstr("FILE")));
  EXPECT_THAT(
      [] {
        parse({"a", "--jsn"});
      },
      ThrowsMessage<Error>(HasSubstr("no option '--jsn'; did you mean '--json'?")));
  EXPECT_THAT([] { parse({"a", "--by", "x"}); }, ThrowsMessage<Error>(HasSubstr("class, method")));
  EXPECT_THAT(
      [] {
        parse({"a", "--top", "1x"}).integer("--top");
      },
      ThrowsMessage<Error>(HasSubstr("'1x' is not a whole number")));
}

TEST(CommandLine, HelpNeedsNoRequiredArguments) {
  EXPECT_FALSE(parse_arguments(sample_command(), std::vector<std::string>{"--help"}));
  EXPECT_THAT(help(sample_command()), HasSubstr("dexlab sample [OPTIONS] FILE..."));
}

TEST(CommandLine, HelpFitsEightyColumns) {
  for (Command command : all_commands()) {
    command.examples.clear();  // They must stay whole, to be pasted.
    const std::string text = help(command);
    for (const std::string_view line : split_lines(text)) EXPECT_LE(line.size(), 80) << line;
  }
}

TEST(CommandLine, EveryCommandHasAnExample) {
  for (const Command& command : all_commands()) {
    EXPECT_FALSE(command.examples.empty()) << command.name;
    EXPECT_FALSE(parse_arguments(command, std::vector<std::string>{"-h"})) << command.name;
  }
}

TEST(Table, AlignsByCharactersAndDropsEmptyColumns) {
  Table table({{"Name"}, {"Unused"}, {"Time", Align::kRight}});
  table.add_row({"é\x1b", "", "1.10 µs"});
  table.add_row({"longer", "", "5 s"});
  table.add_row({"short"});
  EXPECT_EQ(table.render(),
            "Name       Time\n"
            "é       1.10 µs\n"
            "longer      5 s\n"
            "short\n");
}

TEST(Terminal, ControlCharactersAreNotPrintable) {
  EXPECT_EQ(printable("a\x1b[2J\x7f"), "a [2J ");
  EXPECT_EQ(printable("a\u009b2J\u0085"), "a 2J ");
  EXPECT_EQ(printable("a\x9b-\xe2\x9d"), "a -\xe2 ");
  // Each of these has a byte that would be a control character on its own.
  EXPECT_EQ(printable("\u00db \u2014 \U0001F600 \u00a0"), "\u00db \u2014 \U0001F600 \u00a0");
}

TEST(Units, RoundToThreeDigits) {
  EXPECT_EQ(format_count(-1234567), "-1,234,567");
  EXPECT_EQ(format_count(-123), "-123");
  EXPECT_EQ(format_duration(990), "990 ns");
  EXPECT_EQ(format_duration(999'900), "1.00 ms");
  EXPECT_EQ(format_duration(79.34e6), "79.3 ms");
  EXPECT_EQ(format_duration(125e9), "2m 05s");
  EXPECT_EQ(format_bytes(512), "512 B");
  EXPECT_EQ(format_bytes(2'094'332), "2.00 MiB");
  EXPECT_EQ(format_change(1100.0 / 990 - 1), "+11.1%");
  EXPECT_EQ(format_change(-0.0125), "-1.25%");
  EXPECT_EQ(format_value(3376238873.1, "ops/s"), "3,376,238,873 ops/s");
}

}  // namespace
}  // namespace dexlab::cli
