// R8's result.json, the archive that holds them, and the aggregates that its pages read.
#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "lab/history/formats/json_readers.h"
#include "lab/history/formats/r8_names.h"
#include "support/error.h"

namespace dexlab::history {

namespace fs = std::filesystem;

namespace {

using Row = std::map<std::string, double>;

/// perf.py joins the iterations of several processes without restoring what each left out. A row
/// that has every key and repeats a value, which would have been left out, begins another process.
bool begins_process(const Row& row, const Row& first) {
  auto is_present = [&](const auto& entry) { return row.contains(entry.first); };
  auto is_repeated = [&](const auto& entry) { return row.at(entry.first) == entry.second; };
  return std::ranges::all_of(first, is_present) && std::ranges::any_of(first, is_repeated);
}

/// A value that an iteration leaves out equals the first iteration's.
std::map<std::string, std::vector<double>> restore_columns(const Json& iterations) {
  std::map<std::string, std::vector<double>> columns;
  Row first;
  for (const Json& iteration : iterations) {
    if (!iteration.is_object())
      fail("an iteration must be an object, not {}", iteration.type_name());
    Row row;
    for (const auto& [key, value] : iteration.items()) row[key] = number_of(value);
    if (first.empty() || begins_process(row, first)) first = row;
    row.insert(first.begin(), first.end());
    for (const auto& [key, value] : row) columns[key].push_back(value);
  }
  return columns;
}

void add_iterations(const Json& iterations, const std::string& benchmark, bool is_warmup,
                    ImportedRun& run) {
  for (const auto& [key, values] : restore_columns(iterations)) {
    // R8 writes 0 or -1 where it has no OAT file. Those are no sizes.
    const bool is_placeholder = key == kR8OatKey && std::ranges::min(values) <= 0;
    const std::string name =
        is_placeholder ? fmt::format("{}{}", kR8MetricPrefix, key) : metric_of_r8_key(key);
    const Unit unit = unit_for(name, "");
    for (const double value : values) run.add(benchmark, name, unit, value, is_warmup);
  }
}

void add_result(const Json& json, const std::string& benchmark, ImportedRun& run) {
  add_iterations(json.at("results"), benchmark, false, run);
  if (json.contains("warmup")) add_iterations(json["warmup"], benchmark, true, run);
}

std::string target_of_aggregate(const fs::path& path) {
  const std::string name = path.filename();
  const size_t end = name.find("_benchmark_");
  return end == std::string::npos || name.starts_with("r8_") ? "r8-full" : name.substr(0, end);
}

/// "8.9" for version "8.9.12-dev".
std::string release_branch(const std::string& version) {
  return version.substr(0, version.find('.', version.find('.') + 1));
}

/// [try/|branches/BRANCH/]BENCHMARK/TARGET/COMMIT/result.json
bool read_archive_path(const fs::path& path, std::string& benchmark, Run& run) {
  std::vector<std::string> folders;
  for (const fs::path& folder : fs::absolute(path).lexically_normal().parent_path()) {
    folders.push_back(from_folder_name(folder.native()));
  }
  // The folder of a sub-benchmark has its parent's name in front.
  if (folders.size() < 3 || benchmark.empty() || !folders.end()[-3].ends_with(benchmark))
    return false;
  benchmark = folders.end()[-3];
  run.commit = folders.end()[-1];
  run.toolchain = folders.end()[-2];
  folders.resize(folders.size() - 3);

  if (!folders.empty() && folders.back() == "try") {
    run.line = Line::kTry;
  } else if (folders.size() >= 2 && folders.end()[-2] == "branches") {
    run.line = Line::kBranch;
    run.branch = folders.back();
  }
  return true;
}

}  // namespace

void read_r8_result(const Json& json, const fs::path& path, Imported& into) {
  std::string benchmark = text_at(json, "benchmark_name");
  ImportedRun& run = into.runs.emplace_back();
  if (read_archive_path(path, benchmark, run.run)) {
    into.start_new_list();
    into.append_commit({.hash = run.run.commit});
    into.lacks_order = true;
  }
  add_result(json, benchmark, run);
}

void read_r8_aggregate(const Json& json, const fs::path& path, Imported& into) {
  into.start_new_list();
  for (auto entry = json.rbegin(); entry != json.rend(); ++entry) {
    Commit commit = {.hash = text_at(*entry, "hash"),
                     .author = text_at(*entry, "author"),
                     .title = text_at(*entry, "title"),
                     .time = date_at(*entry, "submitted"),
                     .version = text_at(*entry, "version")};
    ImportedRun& run = into.runs.emplace_back();
    run.run.commit = commit.hash;
    run.run.toolchain = target_of_aggregate(path);
    if (entry->contains("parent_hash")) {
      run.run.line = Line::kTry;
      commit.parents = {text_at(*entry, "parent_hash")};
    } else if (!commit.version.empty()) {
      run.run.line = Line::kBranch;
      run.run.branch = release_branch(commit.version);
    }
    into.append_commit(std::move(commit), run.run.line);
    for (const auto& [benchmark, result] : entry->at("benchmarks").items()) {
      add_result(result, benchmark, run);
    }
  }
}

}  // namespace dexlab::history
