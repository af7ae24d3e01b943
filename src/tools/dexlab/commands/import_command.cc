#include <nlohmann/json.hpp>
#include <set>

#include "lab/analysis/json.h"
#include "lab/bench/git/import_commits.h"
#include "lab/history/import.h"
#include "tools/dexlab/lab_options.h"
#include "tools/dexlab/terminal.h"
#include "tools/dexlab/units.h"

namespace dexlab::cli {

namespace {

history::ImportOptions options_of(const Arguments& arguments) {
  history::ImportOptions options = {.toolchain = arguments.text("--toolchain"),
                                    .machine = arguments.text("--machine")};
  if (const std::optional<bench::Standing> standing = standing_of(arguments)) {
    options.line = standing->line;
    options.branch = standing->branch;
  }
  if (arguments.has("--better")) {
    options.better = history::from_name<history::Better>(arguments.text("--better"));
  }
  return options;
}

std::string describe(const std::string& path, const history::ImportSummary& summary) {
  std::string text = fmt::format("{}: {}; ", printable(path), summary.format);
  if (summary.new_results == 0) return text + "nothing new\n";
  text += fmt::format("added {} with {}", format_quantity(summary.new_results, "result"),
                      format_quantity(summary.new_samples, "sample"));
  if (summary.known_results > 0)
    return text + fmt::format("; {} known already\n", summary.known_results);
  if (const std::optional<history::Run>& run = summary.default_run) {
    return text + fmt::format(" on {}{}\n", printable(history::short_hash(run->commit)),
                              run->dirty ? " (with uncommitted changes)" : "");
  }
  return text + fmt::format(" on {}\n", format_quantity(summary.commits, "commit"));
}

Exit import_files(const Arguments& arguments) {
  history::Store store = history::Store::open(arguments.text("--db"));
  const std::optional<bench::Repository> repository = bench::Repository::find(".");
  history::ImportOptions options = options_of(arguments);
  bench::consult_git(options, repository, arguments.text("--commit"), store, print_warning);

  std::string text;
  std::set<std::string> notes;
  analysis::Json json = analysis::Json::array();
  store.transaction([&] {
    for (const std::string& path : arguments.list("FILE")) {
      show_status("reading " + path);
      const history::ImportSummary summary = import_results(store, path, options);
      for (const std::string& note : summary.notes) {
        if (notes.insert(note).second) print_warning(note);
      }
      if (arguments.has("--commit") && !summary.default_run) {
        print_warning(path + ": names its own commits, so --commit does not apply");
      }
      text += describe(path, summary);
      json.push_back({{"file", path},
                      {"format", summary.format},
                      {"commits", summary.commits},
                      {"new_results", summary.new_results},
                      {"new_samples", summary.new_samples},
                      {"known_results", summary.known_results}});
    }
  });
  print(arguments.has("--json") ? analysis::text_of(json) : text);
  return Exit::kSuccess;
}

}  // namespace

Command import_command() {
  std::vector<Option> options = standing_options();
  options.insert(
      options.begin(),
      {argument("FILE", "Results, a folder of R8's, or another history").repeated(),
       option("--commit", "REVISION", "The commit of results that name none (default: HEAD)"),
       option("--toolchain", "NAME", "Store them under this toolchain"),
       option("--machine", "NAME", "Store them under this machine"),
       option("--better", "WAY", "Which way is better, whatever the units suggest")
           .one_of({"lower", "higher"})});
  options.insert(options.end(), {db_option(), json_flag()});
  return {.name = "import",
          .summary = "Add other tools' results, or another history",
          .details =
              "The format is told from the content: R8's result.json, archive and "
              "*_benchmark_data.json; the JSON and CSV of Google Benchmark, hyperfine, JMH and "
              "gradle-profiler; the JSON of androidx benchmark; the data.js and custom JSON of "
              "github-action-benchmark; CSV; a dexlab "
              "history. Importing twice adds nothing. If any file is bad, nothing is added.",
          .options = options,
          .examples = {{"dexlab import shard-*.db", "Gather what CI workers measured"},
                       {"dexlab import jmh.json --commit v1.0 --machine ci",
                        "One run of another harness"}},
          .run = import_files};
}

}  // namespace dexlab::cli
