#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "lab/size/programs.h"
#include "support/files/files.h"
#include "testing/paths.h"
#include "testing/process.h"

namespace dexlab::size {
namespace {

using nlohmann::json;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

/// new.dex has a class more than old.dex, and a method with a string more.
class Commands : public ::testing::Test {
 protected:
  Commands() {
    TestProgram before;
    before.add_class("La/B;", {{"f", "(Ljava/lang/String;I)V"}});
    folder_.write("old.dex", before.dex());
    TestProgram after;
    after.add_class("La/B;", {{"f", "(Ljava/lang/String;I)V", {std::string(2000, 'x')}}});
    after.add_class("Lc/D;");
    folder_.write(
        "new.dex",
        after.write({.marker = R"(~~D8{"compilation-mode":"debug","min-api":21,"version":"9.4"})"})
            .at(0));
  }

  testing::RunResult dexlab(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), testing::program_path("dexlab"));
    return testing::run(arguments, {.directory = folder_.path()});
  }
  int64_t length(std::string_view file) const { return std::ssize(read_file(folder_ / file)); }

  testing::TempDir folder_;
};

int64_t sum(const json& rows, const char* key) {
  int64_t total = 0;
  for (const json& row : rows) total += row[key].get<int64_t>();
  return total;
}

TEST_F(Commands, SegmentsPrintsR8sCsvSummedOverFiles) {
  const std::string csv = dexlab({"segments", "--csv", "old.dex", "old.dex"}).out;
  EXPECT_THAT(
      csv,
      StartsWith("\"Name\",\"Size\",\"Items\"\n\"EncodedArrays\", 0, 0\n\"Header\", 224, 2\n"));
  EXPECT_THAT(csv, HasSubstr("\n\"TypeLists\", 16, 2\n\"TypeItems\", 8, 4\n"));
  EXPECT_EQ(std::ranges::count(csv, '\n'), 20);
  EXPECT_EQ(json::parse(dexlab({"segments", "--json", "old.dex"}).out)["total"], length("old.dex"));
}

TEST_F(Commands, SizeJsonSumsToTheTotalAtEveryLevel) {
  TestProgram program;
  program.add_random_classes(7, 300);
  folder_.write("large.dex", program.dex());
  for (const std::string_view level : kLevelNames) {
    for (const char* top : {"0", "1"}) {
      const json report = json::parse(
          dexlab({"size", "large.dex", "--json", "--by", std::string(level), "--top", top}).out);
      EXPECT_EQ(report["total"], length("large.dex"));
      EXPECT_EQ(sum(report["rows"], "bytes"), length("large.dex")) << level;
    }
  }
  EXPECT_GT(
      json::parse(dexlab({"size", "large.dex", "--json", "--by", "method"}).out)["rows"].size(),
      1000);
}

TEST_F(Commands, SizeSummarisesTheFileAndListsTheLargestFirst) {
  const std::string text = dexlab({"size", "new.dex", "--by", "method", "--top", "1"}).out;
  EXPECT_THAT(text, ContainsRegex(
                        "new.dex +035 +2,[0-9]+ +2 +1 +0% +0 +0% +6 +0% +D8 9.4, debug, API 21\n"));
  EXPECT_THAT(text, ContainsRegex("a.B#f\\(String, int\\)\n[^\n]*\\(2 more\\)\n"));
}

TEST_F(Commands, DiffChangesSumToTheGrowthAtEveryLevel) {
  const json report = json::parse(dexlab({"diff", "old.dex", "new.dex", "--json"}).out);
  EXPECT_EQ(report["change"], length("new.dex") - length("old.dex"));
  EXPECT_EQ(report["levels"].size(), 4);
  for (const json& rows : report["levels"]) EXPECT_EQ(sum(rows, "change"), report["change"]);
  EXPECT_EQ(report["levels"]["method"][0]["name"], "a.B#f(java.lang.String, int)");
  EXPECT_THAT(dexlab({"diff", "new.dex", "old.dex", "--csv", "--by", "class"}).out,
              HasSubstr("\nclass,c.D,removed,"));
  EXPECT_THAT(dexlab({"diff", "old.dex", "new.dex"}).out, HasSubstr("Classes: 1 added, 1 grown\n"));
  EXPECT_THAT(dexlab({"diff", "old.dex", "old.dex"}).out, HasSubstr("DEX size is unchanged"));
}

TEST_F(Commands, ABudgetSetsTheExitStatus) {
  const int64_t growth = length("new.dex") - length("old.dex");
  EXPECT_EQ(dexlab({"diff", "old.dex", "new.dex"}).status, 0);
  EXPECT_EQ(dexlab({"diff", "old.dex", "new.dex", "--budget", std::to_string(growth)}).status, 0);
  const auto over = dexlab({"diff", "old.dex", "new.dex", "--markdown", "--budget", "c=1KiB",
                            "--budget", std::to_string(growth - 1)});
  EXPECT_EQ(over.status, 1);
  EXPECT_THAT(over.out, HasSubstr("**Within budget**: `c` changed by"));
  EXPECT_THAT(over.out, HasSubstr("**Over budget**: DEX changed by"));
}

TEST_F(Commands, NamesStayTextInEveryFormat) {
  folder_.write("map.txt", "=`x`|</script>\x1b\xff -> c.D:\n");
  const auto diff = [&](std::vector<std::string> options) {
    options.insert(options.begin(), {"diff", "old.dex", "new.dex", "--new-mapping", "map.txt"});
    return dexlab(options).out;
  };
  EXPECT_THAT(diff({"--markdown"}), ContainsRegex("\\| `` =`x`\\\\\\|</script>"));
  EXPECT_THAT(diff({"--csv"}), HasSubstr("'=`x`"));
  EXPECT_TRUE(json::accept(diff({"--json"})));
  EXPECT_THAT(diff({"--html", "page.html"}), Not(HasSubstr("\x1b")));
  EXPECT_THAT(read_file(folder_ / "page.html"), HasSubstr("=`x`|\\u003c/script>"));
}

TEST_F(Commands, ThePageHoldsEveryByteOfBothBuilds) {
  ASSERT_EQ(dexlab({"diff", "old.dex", "new.dex", "--html", "page.html", "--top", "1"}).status, 0);
  const std::string html = read_file(folder_ / "page.html");
  const size_t start = html.find('{', html.find("id=\"data\""));
  const json data = json::parse(html.substr(start, html.find("</script>", start) - start));
  int64_t before = 0;
  for (const json& row : data["classes"]) before += row.value("before", 0);
  EXPECT_EQ(before, length("old.dex"));
  EXPECT_EQ(sum(data["classes"], "after"), length("new.dex"));
  EXPECT_EQ(sum(data["sections"], "after"), length("new.dex"));
}

TEST_F(Commands, BadUsageExitsWith2AndOverwritesNothing) {
  const int64_t old_length = length("old.dex");
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"size", "--html", "old.dex", "new.dex"}, "would overwrite a file that is not a page"},
      {{"size", "new.dex", "--csv", "--json"}, "cannot be used together"},
      {{"size", "new.dex", "--by", "class", "--depth", "2"}, "--depth needs --by package"},
      {{"size", "new.dex", "--by", "section", "--mapping", "absent.txt"}, "absent.txt"},
      {{"segments", "absent.apk"}, "absent.apk"},
      {{"diff", "old.dex", "new.dex", "--budget", "10K"}, "'10K': write a plain number"}};
  for (const auto& [arguments, message] : cases) {
    const testing::RunResult result = dexlab(arguments);
    EXPECT_EQ(result.status, 2) << result;
    EXPECT_EQ(result.out, "");
    EXPECT_THAT(result.err, HasSubstr(message));
  }
  EXPECT_EQ(length("old.dex"), old_length);
}

TEST_F(Commands, DiffMatchesFilesAndModulesWhateverTheInputsAreCalled) {
  for (const std::string side : {"old", "new"}) {
    folder_.write(side + ".apk", zip_of({{"classes.dex", read_file(folder_ / (side + ".dex"))}}));
  }
  for (const auto& [type, level] :
       {std::pair<std::string, std::string>{".dex", "file"}, {".apk", "module"}}) {
    const json rows = json::parse(
        dexlab({"diff", "old" + type, "new" + type, "--by", level, "--json"}).out)["levels"][level];
    ASSERT_EQ(rows.size(), 1) << rows;
    EXPECT_EQ(rows[0]["name"], "new" + type);
    EXPECT_EQ(rows[0]["old"], length("old.dex"));
    EXPECT_EQ(rows[0]["new"], length("new.dex"));
  }
}

}  // namespace
}  // namespace dexlab::size
