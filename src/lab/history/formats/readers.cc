#include "lab/history/formats/readers.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "lab/history/formats/gradle_profiler.h"
#include "lab/history/formats/json_readers.h"
#include "lab/history/table_dates.h"
#include "support/error.h"
#include "support/text.h"

namespace dexlab::history {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view kActionPrefix = "window.BENCHMARK_DATA";
constexpr std::string_view kKnownFormats =
    "R8, Google Benchmark, hyperfine, JMH, androidx benchmark, gradle-profiler or "
    "github-action-benchmark";

/// Google Benchmark and Python write NaN and Infinity, which JSON lacks. Both become null.
std::string without_non_finite(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  bool in_string = false;
  while (!text.empty()) {
    size_t length = in_string && text[0] == '\\' ? 2 : 1;
    std::string_view kept = text.substr(0, length);
    if (text[0] == '"') in_string = !in_string;
    for (const std::string_view word : {"NaN", "-NaN", "Infinity", "-Infinity"}) {
      if (in_string || !text.starts_with(word)) continue;
      length = word.size();
      kept = "null";
    }
    result += kept;
    text.remove_prefix(std::min(length, text.size()));
  }
  return result;
}

bool first_has(const Json& list, const char* key) {
  return list.is_array() && !list.empty() && list[0].contains(key);
}

void read_list(const Json& json, const fs::path& path, Imported& into) {
  if (first_has(json, "primaryMetric")) {
    into.format = "JMH's JSON";
    read_jmh(json, into);
  } else if (json.empty() || (first_has(json, "hash") && first_has(json, "benchmarks"))) {
    into.format = json.empty() ? "an empty list" : "R8's benchmark data";
    read_r8_aggregate(json, path, into);
  } else if (first_has(json, "name") && first_has(json, "value")) {
    into.format = "github-action-benchmark's custom JSON";
    read_action_values(json, into);
  }
}

void read_object(const Json& json, const fs::path& path, Imported& into) {
  if (json.contains("benchmark_name") && json.contains("results")) {
    into.format = "R8's result file";
    read_r8_result(json, path, into);
  } else if (json.contains("results") && first_has(json["results"], "command")) {
    into.format = "hyperfine's JSON";
    read_hyperfine(json, into);
  } else if (part(json, "entries").is_object()) {
    into.format = "github-action-benchmark's history";
    read_action_history(json, into);
  } else if (json.contains("benchmarks") && first_has(json["benchmarks"], "className")) {
    into.format = "androidx benchmark's JSON";
    read_androidx(json, into);
  } else if (first_has(part(json, "scenarios"), "definition")) {
    into.format = fmt::format("{}'s JSON", kGradleProfiler);
    read_gradle_profiler_json(json, into);
  } else if (part(json, "benchmarks").is_array() && json.contains("context")) {
    into.format = "Google Benchmark's JSON";
    read_google_benchmark(json, into);
  }
}

/// Puts the path before the readers' errors.
void naming(const fs::path& path, const auto& read) {
  try {
    read();
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    fail("{}: {}", path.string(), message.substr(message.find("] ") + 2));
  } catch (const Error& error) {
    if (std::string_view(error.what()).starts_with(path.string() + ", line")) throw;
    const bool names_line = std::string_view(error.what()).starts_with("line ");
    fail("{}{} {}", path.string(), names_line ? ',' : ':', error.what());
  }
}

void read_json(std::string_view text, const fs::path& path, Imported& into) {
  naming(path, [&] {
    const Json json = Json::parse(without_non_finite(text));
    into.format.clear();
    (json.is_array() ? read_list : read_object)(json, path, into);
    if (into.format.empty()) fail("is JSON, but not of {}", kKnownFormats);
  });
}

/// Not so a log that begins with "[INFO]", or one with a JSON value on each line.
bool is_meant_as_json(std::string_view text) {
  const size_t line_end = text.find('\n');
  if (line_end != std::string_view::npos && Json::accept(text.substr(0, line_end))) return false;
  if (text.starts_with('{')) return true;
  return text.starts_with('[') &&
         (text.size() == 1 || trim(text.substr(1)).find_first_of("{[]") == 0);
}

/// Whether one of the first lines has a field that a known table has in its header. Errors about
/// fields and quotes would only mislead someone who gave a tool's report in prose.
bool is_meant_as_table(std::string_view text) {
  constexpr size_t kLongestPreamble = 16384;
  std::set<std::string> fields;
  std::string field;
  for (const char c : std::string(text.substr(0, kLongestPreamble)) + '\n') {
    if (std::string_view(",;\t\r\n").find(c) != std::string_view::npos) {
      fields.insert(std::exchange(field, {}));
    } else if (std::isalnum(static_cast<unsigned char>(c)) != 0) {
      field += static_cast<char>(std::tolower(c));
    }
  }
  const auto is_there = [&](std::string_view name) {
    std::string letters(name);
    std::erase(letters, ' ');
    return fields.contains(letters);
  };
  return text.starts_with("sep=") || std::ranges::any_of(kCommitColumns, is_there) ||
         std::ranges::any_of(kBenchmarkColumns, is_there) ||
         std::ranges::any_of(kDateColumns, is_there) || is_there("scenario") || is_there("command");
}

Imported read_table(std::string_view text, const fs::path& path) {
  if (!is_meant_as_table(text)) {
    fail(
        "{}: is no known format: neither a file of {}, nor CSV with a 'commit', 'benchmark' or "
        "'date' column",
        path.string(), kKnownFormats);
  }
  Imported imported;
  bool is_known = false;
  naming(path,
         [&] { is_known = read_gradle_profiler_table(split_csv(text, path.string()), imported); });
  if (is_known) return imported;
  const CsvTable table(text, path);
  // With a column of commits it is the user's own table, even if it was made from a harness's.
  if (std::ranges::none_of(kCommitColumns,
                           [&](auto name) { return table.find_column(name).has_value(); })) {
    naming(path, [&] { is_known = read_harness_table(table, imported); });
  }
  return is_known ? imported : read_csv_results(table);
}

/// An archive has a file for each benchmark of a run.
void join_runs(std::vector<ImportedRun>& runs) {
  auto key = [](const ImportedRun& part) {
    return std::tie(part.run.commit, part.run.toolchain, part.run.line, part.run.branch);
  };
  std::ranges::stable_sort(runs, {}, key);
  std::vector<ImportedRun> joined;
  for (ImportedRun& part : runs) {
    auto is_in_last = [&](const Result& result) {
      return std::ranges::count(joined.back().results, result.benchmark, &Result::benchmark) > 0;
    };
    if (joined.empty() || key(joined.back()) != key(part) ||
        std::ranges::any_of(part.results, is_in_last)) {
      joined.push_back(std::move(part));
    } else {
      std::ranges::move(part.results, std::back_inserter(joined.back().results));
    }
  }
  runs = std::move(joined);
}

/// An aggregate's name tells only roughly which target it has. Under another, a result is the
/// same one if its numbers are.
bool repeats(const Run& run, const Result& result, const ImportedRun& archived) {
  if ((run.line == Line::kTry) != (archived.run.line == Line::kTry)) return false;
  return std::ranges::any_of(archived.results, [&](const Result& other) {
    if (result.benchmark == fmt::format("{} ({})", other.benchmark, archived.run.toolchain))
      return true;
    return result.benchmark == other.benchmark &&
           (run.toolchain == archived.run.toolchain || result.measurements == other.measurements);
  });
}

void remove_repeats(std::vector<ImportedRun>& aggregated, const std::vector<ImportedRun>& archive) {
  std::map<std::string, std::vector<const ImportedRun*>> by_commit;
  for (const ImportedRun& part : archive) by_commit[part.run.commit].push_back(&part);
  for (ImportedRun& part : aggregated) {
    for (const ImportedRun* archived : by_commit[part.run.commit]) {
      std::erase_if(part.results,
                    [&](const Result& one) { return repeats(part.run, one, *archived); });
    }
  }
}

/// Only aggregates know titles and the order of commits. Their results may repeat the archive's.
Imported read_r8_folder(const fs::path& folder) {
  std::vector<fs::path> aggregates;
  std::vector<fs::path> results;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.path().filename() == "result.json") results.push_back(entry.path());
    if (is_r8_aggregate(entry.path())) aggregates.push_back(entry.path());
  }
  if (results.empty() && aggregates.empty()) {
    fail(
        "{}: a folder must hold R8's result.json or *_benchmark_data.json files; name other files "
        "one by one",
        folder.string());
  }
  std::ranges::sort(aggregates);
  std::ranges::sort(results);

  Imported imported;
  for (const fs::path& path : aggregates) read_json(read_text_file(path), path, imported);
  std::vector<ImportedRun> aggregated = std::exchange(imported.runs, {});
  for (const fs::path& path : results) read_json(read_text_file(path), path, imported);
  remove_repeats(aggregated, imported.runs);
  std::ranges::move(aggregated, std::back_inserter(imported.runs));
  join_runs(imported.runs);
  imported.format = "R8's archive";
  return imported;
}

}  // namespace

bool is_r8_aggregate(const fs::path& path) {
  const std::string name = path.filename();
  return name.ends_with("benchmark_data.json") || name.ends_with("benchmark_try_data.json");
}

Imported read_results(const fs::path& path) {
  if (fs::is_directory(path)) return read_r8_folder(path);
  const std::string content = read_text_file(path);
  std::string_view text = trim(content);
  if (text.empty()) fail("{}: the file is empty", path.string());
  if (text.starts_with(kActionPrefix)) {
    text = trim(text.substr(text.find('=') + 1));
    if (text.ends_with(';')) text.remove_suffix(1);
  } else if (!is_meant_as_json(text)) {
    return read_table(content, path);
  }
  Imported imported;
  read_json(text, path, imported);
  return imported;
}

}  // namespace dexlab::history
