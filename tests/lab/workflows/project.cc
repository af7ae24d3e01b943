#include "project.h"

#include <nlohmann/json.hpp>

namespace dexlab::testing {
namespace {

constexpr const char* kSuite = R"(
build = "test ! -e broken"
iterations = 5
warmups = 0
control = false

[benchmark.App]
command = ["sh", "compile.sh"]
)";

// SLOWDOWN stands for the state of the machine, in percent.
constexpr const char* kCompiler = R"sh(
read -r read < read
read -r codes < codes
read -r count < "$DEXLAB_SUITE_DIR/.git/count"
echo $((count + 1)) > "$DEXLAB_SUITE_DIR/.git/count"
unit=$(((9900 + count * count * 37 % 199) * (100 + ${SLOWDOWN:-0})))
total=$(((read + codes + 2) * unit))
cp -r out/. "$DEXLAB_OUTPUT"
cat > "$DEXLAB_REPORT" <<END
{"metrics": {"wall_time": $total, "cpu_time": $total, "peak_memory": 1000000,
             "retired_instructions": 1000000},
 "timing": {"title": "Compile", "nanoseconds": $total, "children": [
   {"title": "Read", "nanoseconds": $((read * unit))},
   {"title": "Write", "nanoseconds": $(((codes + 1) * unit)), "children": [
     {"title": "Write codes", "nanoseconds": $((codes * unit))}]}]}}
END
)sh";

}  // namespace

Project::Project() {
  git({"init", "--quiet", "--initial-branch=main"});
  folder.write(".git/count", "0\n");
  folder.write(".gitignore", ".dexlab\n");
  folder.write("dexlab.toml", kSuite);
  folder.write("compile.sh", kCompiler);
  folder.write("read", "50\n");
  folder.write("codes", "48\n");
  first = commit("Start", "out/data", std::string(10'000, 'x'));
}

std::string Project::git(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(),
                   {"git", "-c", "user.name=Test", "-c", "user.email=t@example.com"});
  const std::string output = output_of(
      arguments, {.directory = folder.path(), .environment = {"GIT_CONFIG_GLOBAL=/dev/null"}});
  return output.substr(0, output.find('\n'));
}

std::string Project::commit(const std::string& title, const std::string& file,
                            const std::string& content) {
  folder.write(file, content);
  git({"add", "--all"});
  git({"commit", "--quiet", "--allow-empty", "--message", title});
  return git({"rev-parse", "HEAD"});
}

RunResult Project::dexlab(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), program_path("dexlab"));
  return run(arguments, {.directory = folder.path()});
}

nlohmann::json Project::json(std::vector<std::string> arguments, int status) const {
  arguments.emplace_back("--json");
  const RunResult result = dexlab(std::move(arguments));
  EXPECT_EQ(result.status, status) << result;
  return nlohmann::json::parse(result.out);
}

void Project::must(std::vector<std::string> arguments) const {
  const RunResult result = dexlab(std::move(arguments));
  EXPECT_EQ(result.status, 0) << result;
}

}  // namespace dexlab::testing
