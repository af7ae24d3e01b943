#include "lab/bench/suite/starter_suite.h"
#include "lab/bench/suite/suite.h"
#include "support/files/files.h"
#include "support/files/overwriting.h"
#include "tools/dexlab/command.h"
#include "tools/dexlab/terminal.h"

namespace dexlab::cli {

namespace {

Exit write_suite(const Arguments& arguments) {
  const std::string& path = arguments.text("--output");
  if (std::filesystem::exists(path) && !arguments.has("--force")) {
    fail("{}: exists already; pass --force to replace it", path);
  }
  const std::vector<std::string>& inputs = arguments.list("INPUT");
  check_overwrite(path, {.flag = "--output", .kind = "a suite", .beginning = "# A dexlab suite"},
                  inputs);
  write_file(path, bench::starter_suite({inputs.begin(), inputs.end()},
                                        std::filesystem::absolute(path).parent_path()));
  print(fmt::format("Wrote {}. Measure it with: dexlab run{}\n", path,
                    path == bench::kDefaultSuite ? "" : " " + path));
  return Exit::kSuccess;
}

}  // namespace

Command init_command() {
  return {
      .name = "init",
      .summary = "Write a starter suite",
      .details = "The suite runs as it is. Without inputs it compiles a jar found on this machine.",
      .options = {argument("INPUT", "Jars, class folders, APKs or compiler dumps to benchmark")
                      .optional()
                      .repeated(),
                  option("--output", "FILE", "The suite").by_default(bench::kDefaultSuite),
                  flag("--force", "Replace an existing file")},
      .examples = {{"dexlab init build/app.jar", "A suite that compiles your app"}},
      .run = write_suite};
}

}  // namespace dexlab::cli
