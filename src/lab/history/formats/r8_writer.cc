#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "lab/common/json_text.h"
#include "lab/history/export.h"
#include "lab/history/formats/abandoned_commits.h"
#include "lab/history/formats/gradle_profiler.h"
#include "lab/history/formats/r8_aggregates.h"
#include "lab/history/formats/r8_names.h"
#include "lab/history/metrics.h"
#include "support/error.h"
#include "support/files/files.h"
#include "support/text.h"

namespace dexlab::history {

namespace fs = std::filesystem;

namespace {

using Columns = std::map<std::string, std::vector<double>>;

/// One result.json. A commit that was measured twice has the iterations of both runs.
struct Entry {
  Columns results;
  Columns warmup;
};

/// The page of each toolchain and benchmark.
using Pages = std::map<std::pair<std::string, std::string>, std::string>;

struct Key {
  std::string commit;
  Line line;
  std::string branch;
  std::string toolchain;
  std::string benchmark;

  auto operator<=>(const Key&) const = default;
};

Entry entry_of(const Result& result) {
  Entry entry;
  for (const Measurement& measurement : result.measurements) {
    const std::optional<std::string> key = r8_key_of_metric(measurement.metric);
    if (!key) continue;
    entry.results[*key] = measurement.samples;
    if (measurement.metric == metric::kWallTime && !measurement.warmups.empty()) {
      entry.warmup[*key] = measurement.warmups;
    }
  }
  return entry;
}

void append(Columns& columns, const Columns& more) {
  for (const auto& [key, values] : more) {
    columns[key].insert(columns[key].end(), values.begin(), values.end());
  }
}

/// A value that an iteration lacks would be read as the first's, so only equal sets of keys join.
void join(Entry& entry, Entry later) {
  auto key = [](const auto& column) -> const std::string& { return column.first; };
  if (!std::ranges::equal(entry.results, later.results, {}, key, key)) {
    entry = std::move(later);
    return;
  }
  append(entry.results, later.results);
  append(entry.warmup, later.warmup);
}

/// One toolchain can run both D8 and R8, whatever it is called. Returns "" if nothing tells.
std::string page_of_tool(const Store& store, const Run& run, const Result& result) {
  if (run.source.starts_with(kGradleProfiler)) return "build";
  if (!result.conditions.tool.empty()) return result.conditions.tool == "R8" ? "r8" : "d8";
  const std::optional<Phase> timing = store.timing(result.id);
  const std::string title = timing ? timing->title : "";
  if (title.starts_with("R8 retrace")) return "retrace";
  const std::string tool = title.substr(0, title.find(' '));
  if (tool == "R8" || tool == "dexlab-r8") return "r8";
  return tool == "D8" || tool == "dexlab-d8" ? "d8" : "";
}

std::map<Key, Entry> collect(const Store& store, const ExportFilter& filter,
                             const std::set<std::string>& abandoned, Pages& pages) {
  std::map<Key, Entry> entries;
  std::set<std::string> machines;
  for (const Run& run : store.runs()) {
    if (run.dirty || (run.line == Line::kMain && abandoned.contains(run.commit))) continue;
    for (const Result& result : store.results(run.id)) {
      Entry entry = entry_of(result);
      if (entry.results.empty() || !filter(run, result)) continue;
      machines.insert(run.machine);
      std::string& page = pages[{run.toolchain, result.benchmark}];
      if (page.empty()) page = page_of_tool(store, run, result);
      const std::string branch = run.line == Line::kBranch ? run.branch : "";
      join(entries[{run.commit, run.line, branch, run.toolchain, result.benchmark}],
           std::move(entry));
    }
  }
  if (machines.size() > 1) {
    fail(
        "R8's layout holds one machine's results, but there are {}, such as '{}' and '{}': "
        "choose one with --machine",
        machines.size(), *machines.begin(), *machines.rbegin());
  }
  return entries;
}

Json iterations_of(const Columns& columns) {
  Json rows = Json::array();
  for (const auto& [key, values] : columns) {
    while (rows.size() < values.size()) rows.push_back(Json::object());
    for (size_t i = 0; i < values.size(); ++i) {
      if (i > 0 && values[i] == values[0]) continue;
      const bool is_whole = values[i] == std::floor(values[i]) && std::abs(values[i]) < 9e18;
      rows[i][key] = is_whole ? Json(static_cast<int64_t>(values[i])) : Json(values[i]);
    }
  }
  return rows;
}

Json json_of(const std::string& benchmark, const Entry& entry) {
  Json json = {{"benchmark_name", benchmark}, {"results", iterations_of(entry.results)}};
  if (!entry.warmup.empty()) json["warmup"] = iterations_of(entry.warmup);
  return json;
}

void write_json(const fs::path& path, const Json& json) { write_file(path, json_text(json)); }

fs::path archive_path(const Key& key) {
  fs::path path;
  if (key.line == Line::kTry) path = "try";
  if (key.line == Line::kBranch) path = fs::path("branches") / to_folder_name(key.branch);
  return path / to_folder_name(key.benchmark) / to_folder_name(key.toolchain) /
         to_folder_name(key.commit) / "result.json";
}

std::string page_of(const Key& key, const Pages& pages) {
  const std::string& toolchain = key.toolchain;
  if (const std::string& page = pages.at({toolchain, key.benchmark}); !page.empty()) return page;
  if (toolchain == "retrace" || toolchain == "build") return toolchain;
  return toolchain.starts_with("r8") ? "r8" : "d8";
}

/// The two aggregate files of one of R8's pages.
class Page {
 public:
  Page(const Store& store, const std::map<Key, Entry>& entries, const Pages& pages,
       const std::string& name)
      : store_(store), commits_(store.commits()) {
    std::set<std::string> toolchains;
    for (const auto& [key, entry] : entries) {
      if (page_of(key, pages) == name) toolchains.insert(key.toolchain);
    }
    for (const auto& [key, entry] : entries) {
      if (page_of(key, pages) != name) continue;
      const std::string label = toolchains.size() == 1
                                    ? key.benchmark
                                    : fmt::format("{} ({})", key.benchmark, key.toolchain);
      benchmarks_[key.line][key.commit][label] = json_of(label, entry);
    }
    std::ranges::reverse(commits_);
  }

  /// The main line, newest first, with the unmeasured commits in between; then the releases.
  Json main_data() {
    Json data = Json::array();
    std::set<std::string> reachable;
    size_t measured_left = benchmarks_[Line::kMain].size();
    std::vector<const Commit*> releases;
    for (const Commit& commit : commits_) {
      const bool is_measured = benchmarks_[Line::kMain].contains(commit.hash);
      if (is_measured || (measured_left > 0 && reachable.contains(commit.hash))) {
        data.push_back(item(commit, Line::kMain));
        reachable.insert(commit.parents.begin(), commit.parents.end());
        measured_left -= is_measured ? 1 : 0;
        listed_.insert(commit.hash);
      } else if (!commit.version.empty()) {
        releases.push_back(&commit);
      }
    }
    std::ranges::sort(releases, [](const Commit* a, const Commit* b) {
      return strverscmp(a->version.c_str(), b->version.c_str()) > 0;
    });
    auto is_measured = [&](const Commit* c) {
      return benchmarks_[Line::kBranch].contains(c->hash);
    };
    while (!releases.empty() && !is_measured(releases.back())) releases.pop_back();
    for (const Commit* release : releases) {
      if (data.empty() && !is_measured(release)) continue;
      data.push_back(item(*release, Line::kBranch));
      data.back()["version"] = release->version;
    }
    return data;
  }

  /// Must follow main_data().
  Json try_data() {
    Json data = Json::array();
    for (const Commit& commit : commits_) {
      if (!benchmarks_[Line::kTry].contains(commit.hash)) continue;
      std::string parent = commit.parents.empty() ? "" : commit.parents[0];
      store_.visit_ancestors(commit.hash, [&](const Commit& ancestor) {
        if (listed_.contains(ancestor.hash)) parent = ancestor.hash;
        return !listed_.contains(ancestor.hash);
      });
      data.push_back(item(commit, Line::kTry));
      data.back()["parent_hash"] = parent;
    }
    return data;
  }

 private:
  Json item(const Commit& commit, Line line) {
    auto found = benchmarks_[line].find(commit.hash);
    return {{"author", commit.author},
            {"hash", commit.hash},
            {"submitted", commit.time},
            {"title", commit.title},
            {"benchmarks", found == benchmarks_[line].end() ? Json::object() : found->second}};
  }

  const Store& store_;
  std::vector<Commit> commits_;  ///< Newest first.
  std::map<Line, std::map<std::string, Json>> benchmarks_;
  std::set<std::string> listed_;
};

/// Returns nothing if the file needs no change.
std::optional<Json> joined_with_file(const fs::path& path, Json data,
                                     const std::set<std::string>& abandoned) {
  if (!fs::exists(path)) return data;
  const Json existing = Json::parse(read_text_file(path), nullptr, false);
  const auto is_entry = [](const Json& entry) {
    return part(entry, "hash").is_string() && part(entry, "benchmarks").is_object();
  };
  if (!existing.is_array() || !std::all_of(existing.begin(), existing.end(), is_entry)) {
    fail("{}: is not one of R8's aggregates, and will not be replaced", path.string());
  }
  const bool has_results = !data.empty();
  Json merged = merge_aggregates(existing, std::move(data), abandoned);
  return has_results || merged.size() != existing.size() ? std::optional(std::move(merged))
                                                         : std::nullopt;
}

}  // namespace

size_t export_r8(const Store& store, const ExportFilter& filter, const fs::path& folder) {
  const std::set<std::string> abandoned = abandoned_commits(store);
  Pages pages;
  const std::map<Key, Entry> entries = collect(store, filter, abandoned, pages);
  if (entries.empty()) {
    fail(
        "there is nothing to export: R8's files hold times and sizes of commits without "
        "uncommitted changes");
  }
  // All that is there is read first, so that a refusal leaves the folder as it was.
  std::map<fs::path, Json> aggregates;
  const auto add_aggregate = [&](const std::string& name, Json data,
                                 const std::set<std::string>& without) {
    if (std::optional<Json> joined = joined_with_file(folder / name, std::move(data), without)) {
      aggregates[folder / name] = *std::move(joined);
    }
  };
  for (const std::string name : {"r8", "d8", "retrace", "build"}) {
    Page page(store, entries, pages, name);
    add_aggregate(name + "_benchmark_data.json", page.main_data(), abandoned);
    add_aggregate(name + "_benchmark_try_data.json", page.try_data(), {});
  }
  for (const auto& [key, entry] : entries) {
    write_json(folder / archive_path(key), json_of(key.benchmark, entry));
  }
  for (const auto& [path, data] : aggregates) write_json(path, data);
  return entries.size() + aggregates.size();
}

}  // namespace dexlab::history
