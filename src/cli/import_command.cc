#include <nlohmann/json.hpp>

#include "analysis/json.h"
#include "cli/change_text.h"
#include "cli/lab_options.h"
#include "cli/terminal.h"
#include "history/import.h"
#include "history/unversioned.h"

namespace dexlab::cli {

namespace {

using Repository = std::optional<bench::Repository>;

/// The commit of results that name none: --commit, or else the checkout's.
history::Run default_run(const Arguments& arguments, const Repository& repository,
                         history::Store& store) {
  const bool is_given = arguments.has("--commit");
  const std::string name = is_given ? arguments.text("--commit") : "HEAD";
  const std::optional<std::string> hash = repository ? repository->resolve(name) : std::nullopt;
  if (!hash) {
    if (!is_given) return {};
    if (const std::optional<history::Commit> known = store.find_commit(name))
      return {.commit = known->hash};
    if (repository)
      print_warning(fmt::format("git knows no commit '{}'; it is stored as named", name));
    store.add_commits(std::vector{history::named_commit(&store, name)});
    return {.commit = name};
  }
  repository->record_ancestry(*hash, store);
  const bench::Standing standing = repository->standing(*hash, "");
  return {.commit = *hash,
          .line = standing.line,
          .branch = standing.branch,
          .dirty = !is_given && repository->is_dirty()};
}

history::ImportOptions options_of(const Arguments& arguments, const Repository& repository,
                                  history::Store& store) {
  history::ImportOptions options = {
      .toolchain = arguments.text("--toolchain"),
      .machine = arguments.text("--machine"),
      .default_run = [&] { return default_run(arguments, repository, store); }};
  if (const std::optional<bench::Standing> standing = standing_of(arguments)) {
    options.line = standing->line;
    options.branch = standing->branch;
  }
  if (arguments.has("--better")) {
    options.better = history::from_name<history::Better>(arguments.text("--better"));
  }
  options.describe_commit = [&](const std::string& name) -> std::optional<history::Commit> {
    const std::optional<std::string> hash = repository ? repository->resolve(name) : std::nullopt;
    if (!hash) return std::nullopt;
    repository->record_ancestry(*hash, store);
    return store.find_commit(*hash);
  };
  return options;
}

std::string describe(const std::string& path, const history::ImportSummary& summary) {
  std::string text = fmt::format("{}: {}; ", printable(path), summary.format);
  if (summary.new_results == 0) return text + "nothing new\n";
  text += fmt::format("added {} with {}", format_quantity(summary.new_results, "result"),
                      format_quantity(summary.new_samples, "sample"));
  if (summary.known_results > 0)
    return text + fmt::format("; {} known already\n", summary.known_results);
  return text + fmt::format(" on {}\n", format_quantity(summary.commits, "commit"));
}

Exit import_files(const Arguments& arguments) {
  history::Store store = history::Store::open(arguments.text("--db"));
  const Repository repository = bench::Repository::find(".");
  const history::ImportOptions options = options_of(arguments, repository, store);

  std::string text;
  analysis::Json json = analysis::Json::array();
  store.transaction([&] {
    for (const std::string& path : arguments.list("FILE")) {
      show_status("reading " + path);
      const history::ImportSummary summary = import_results(store, path, options);
      for (const std::string& note : summary.notes) print_warning(note);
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
       option("--better", "WAY", "If the unit does not tell").one_of({"lower", "higher"})});
  options.insert(options.end(), {db_option(), json_flag()});
  return {.name = "import",
          .summary = "Add other tools' results, or another history",
          .details =
              "The format is told from the content: R8's result.json, archive and "
              "*_benchmark_data.json;\n"
              "the JSON of Google Benchmark, hyperfine, JMH and androidx benchmark; the data.js "
              "and custom\n"
              "JSON of github-action-benchmark; CSV; a dexlab history. Importing twice adds "
              "nothing. If\n"
              "any file is bad, nothing is added.",
          .options = options,
          .examples = {{"dexlab import shard-*.db", "Gather what CI workers measured"},
                       {"dexlab import jmh.json --commit v1.0 --machine ci",
                        "One run of another harness"}},
          .run = import_files};
}

}  // namespace dexlab::cli
