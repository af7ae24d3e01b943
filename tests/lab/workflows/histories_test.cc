// detect and check on the histories and checkouts that trip up such tools.
#include <nlohmann/json.hpp>

#include "project.h"

namespace dexlab::testing {
namespace {

using Json = nlohmann::json;
using ::testing::HasSubstr;

class Histories : public Project {
 protected:
  /// Imports one result of another harness for HEAD.
  void import(const std::string& name, double value, const std::string& unit) const {
    const Json result = {{"name", name}, {"value", value}, {"unit", unit}};
    outside.write("result.json", Json::array({result}).dump());
    must({"import", outside / "result.json"});
  }

  RunResult dexlab_in(const std::filesystem::path& directory, const std::string& command) const {
    return run({program_path("dexlab"), command}, {.directory = directory});
  }

  std::string grow(const std::string& title, size_t bytes) {
    return commit(title, "out/more", std::string(bytes, 'y'));
  }

  TempDir outside;
};

TEST_F(Histories, ACommitThatWasRebasedAwayCanStillBeCheckedAndExplained) {
  must({"run"});
  const std::string gone = grow("Grow", 500);
  must({"run"});
  git({"reset", "--quiet", "--hard", first});
  git({"reflog", "expire", "--expire=now", "--all"});
  git({"gc", "--quiet", "--prune=now"});
  commit("In its place");
  must({"run"});

  EXPECT_EQ(json({"check"})["baseline"], first);
  EXPECT_EQ(json({"check", gone.substr(0, 8)}, 1)["findings"][0]["metric"], "output_size");
  EXPECT_THAT(dexlab({"explain", gone}).out, HasSubstr("+5.00%"));
  EXPECT_EQ(json({"detect"}), Json::array());
}

TEST_F(Histories, AncestryDecidesWhenDatesAreOutOfOrder) {
  const auto commit_in = [&](const std::string& year, std::vector<std::string> command) {
    command.insert(command.begin(),
                   {"git", "-c", "user.name=Test", "-c", "user.email=t@example.com"});
    output_of(command, {.directory = folder.path(),
                        .environment = {"GIT_COMMITTER_DATE=" + year + "-01-01T00:00:00Z"}});
    return git({"rev-parse", "HEAD"});
  };
  git({"switch", "--quiet", "--create", "side"});
  grow("Grow", 500);
  const std::string big = commit_in("2001", {"commit", "--amend", "--no-edit"});
  commit_in("2031", {"commit", "--allow-empty", "--message=Later"});
  git({"switch", "--quiet", "main"});
  commit_in("2011", {"commit", "--allow-empty", "--message=Meanwhile"});
  commit_in("1999", {"merge", "--no-edit", "side"});
  must({"sweep", "main"});

  const Json changes = json({"detect"});
  ASSERT_EQ(changes.size(), 1) << changes;
  EXPECT_EQ(changes[0]["commit"], big);
  EXPECT_EQ(changes[0]["previous"], first);
}

TEST_F(Histories, ATagNamesACommitAndADetachedHeadHasABaseline) {
  must({"run"});
  git({"tag", "--annotate", "--message=Release", "v1"});
  git({"switch", "--quiet", "--detach"});
  commit("Unmeasured");
  grow("Grow", 100);
  must({"run"});
  EXPECT_EQ(json({"check"}, 1)["baseline"], first);
  EXPECT_THAT(dexlab({"check"}).out, HasSubstr("against " + first.substr(0, 10) + " Start"));
  EXPECT_THAT(dexlab({"explain", "v1", "HEAD"}).out, HasSubstr("+1.00%"));
}

TEST_F(Histories, AShallowCloneIsToldWhyItHasNoBaseline) {
  commit("Second");
  git({"clone", "--quiet", "--depth=1", "file://" + folder.path().string(), outside / "clone"});
  outside.write("clone/.git/count", "0\n");
  ASSERT_EQ(dexlab_in(outside / "clone", "run").status, 0);
  const RunResult result = dexlab_in(outside / "clone", "check");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, HasSubstr("If the clone is shallow, fetch its history"));
}

TEST_F(Histories, WithoutARepositoryEachRunIsJudgedAgainstTheLast) {
  outside.write("dexlab.toml", "[benchmark.App]\ncommand = 'true'\noutputs = ['data']\n");
  for (const size_t bytes : {1000, 1100}) {
    outside.write("data", std::string(bytes, 'x'));
    ASSERT_EQ(dexlab_in(outside.path(), "run").status, 0);
  }
  const RunResult result = dexlab_in(outside.path(), "check");
  EXPECT_EQ(result.status, 1) << result;
  EXPECT_THAT(result.out, HasSubstr("+100 B"));
}

TEST_F(Histories, TimesInDifferentUnitsAreOneSeries) {
  import("Parse", 990, "ns");
  commit("Next");
  import("Parse", 1.1, "us");
  const Json findings = json({"check"})["findings"];
  ASSERT_EQ(findings.size(), 1);
  EXPECT_NEAR(findings[0]["percent"], 11.1, 0.05);
}

TEST_F(Histories, AwkwardNamesSelectThemselves) {
  const std::vector<std::string> names = {"AppNoJ$", "a/b c", "<b>x</b>", "=1+1", "Sort[int]"};
  for (const std::string& name : names) import(name, 1000, "bytes");
  commit("Grow");
  for (const std::string& name : names) import(name, 1100, "bytes");
  for (const std::string& name : names) {
    const Json findings = json({"check", "--benchmark", name}, 1)["findings"];
    ASSERT_EQ(findings.size(), 1) << name;
    EXPECT_EQ(findings[0]["benchmark"], name);
    const std::string budget = name + "/" + findings[0]["metric"].get<std::string>() + "=10%";
    EXPECT_EQ(dexlab({"check", "--benchmark", name, "--budget", budget}).status, 0) << budget;
  }
}

}  // namespace
}  // namespace dexlab::testing
