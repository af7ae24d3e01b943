#include "lab/history/formats/gradle_profiler.h"

#include <strings.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "lab/common/written_number.h"
#include "lab/history/formats/readers.h"
#include "lab/history/metrics.h"
#include "support/error.h"

namespace dexlab::history {

namespace {

using Row = CsvTable::Row;

struct Value {
  std::string sample;  ///< What was measured, perhaps with its unit: "task start (ms)".
  double number = 0;
  bool is_warmup = false;
};

struct Scenario {
  std::string title;
  std::string tool;
  std::string tasks;
  std::vector<Value> values;
};

void add_value(const Value& value, const std::string& benchmark, ImportedRun& run) {
  std::string name = value.sample;
  std::string unit = name == "local build cache size" ? "MiB" : "ms";
  if (const size_t open = name.rfind(" ("); open != std::string::npos && name.ends_with(')')) {
    const std::string bracketed = name.substr(open + 2, name.size() - open - 3);
    if (is_unit(bracketed) || bracketed == unit::kCount) {
      unit = bracketed;
      name.resize(open);
    }
  }
  if (name == "total execution time" || name == "execution") name = metric::kWallTime;
  run.add(benchmark, name, parse_unit(unit), value.number, value.is_warmup);
}

void add_scenarios(const std::vector<Scenario>& scenarios, Imported& into) {
  std::vector<Variant> variants;
  variants.reserve(scenarios.size());
  for (const Scenario& scenario : scenarios) {
    variants.push_back({scenario.title, {}, {{"tool", scenario.tool}, {"tasks", scenario.tasks}}});
  }
  const std::vector<std::string> names = names_of(variants);
  ImportedRun& run = into.runs.emplace_back();
  std::map<std::string, size_t> namesakes;
  for (size_t i = 0; i < scenarios.size(); ++i) {
    const std::string name = numbered(names[i], ++namesakes[names[i]]);
    if (std::ranges::all_of(scenarios[i].values, &Value::is_warmup)) {
      into.notes.push_back(fmt::format("left out '{}', which has no measured build", name));
      continue;
    }
    for (const Value& value : scenarios[i].values) add_value(value, name, run);
  }
  if (!scenarios.empty() &&
      std::ranges::count(scenarios, scenarios[0].tool, &Scenario::tool) == std::ssize(scenarios)) {
    run.run.toolchain_version = scenarios[0].tool;
  }
}

bool is_word(const std::string& text, const char* word) {
  return strcasecmp(text.c_str(), word) == 0;
}

const std::string& cell_of(const Row& row, size_t column) {
  static const std::string empty;
  return column < row.cells.size() ? row.cells[column] : empty;
}

double number_in(const Row& row, size_t column, char separator) {
  const std::string& cell = cell_of(row, column);
  if (is_missing_value(cell)) return NAN;
  const bool has_decimal_comma = separator == ';';
  std::optional<double> number = parse_written_number(cell, has_decimal_comma ? ',' : '.');
  if (!number) number = parse_written_number(cell, has_decimal_comma ? '.' : ',');
  if (!number) fail("line {}: '{}' is not a number", row.line, cell);
  return *number;
}

/// Scenario,Tool,Tasks,Phase,Iteration,Sample,Duration,Count
std::vector<Scenario> read_long(std::span<const Row> rows, char separator) {
  const Row& header = rows.front();
  const auto column = [&](const char* name) -> size_t {
    return std::ranges::find_if(header.cells, [&](auto& cell) { return is_word(cell, name); }) -
           header.cells.begin();
  };
  std::vector<Scenario> scenarios;
  std::map<std::array<std::string, 3>, size_t> indices;
  for (const Row& row : rows) {
    if (row.cells.empty() || row.cells == header.cells) continue;
    const auto cell = [&](const char* name) { return cell_of(row, column(name)); };
    const bool is_warmup = is_word(cell("phase"), "WARM_UP");
    if (row.cells.size() > header.cells.size()) {
      fail("line {}: has more fields than the header; does a title or number hold a comma?",
           row.line);
    }
    if (!is_warmup && !is_word(cell("phase"), "MEASURE")) {
      fail("line {}: the phase '{}' is neither WARM_UP nor MEASURE", row.line, cell("phase"));
    }
    const auto [index, is_new] =
        indices.try_emplace({cell("scenario"), cell("tool"), cell("tasks")}, scenarios.size());
    if (is_new) scenarios.push_back({cell("scenario"), cell("tool"), cell("tasks")});
    std::vector<Value>& values = scenarios[index->second].values;
    const std::string sample = cell("sample");
    values.push_back({sample, number_in(row, column("duration"), separator), is_warmup});
    // Only build operations, which are named after their classes, occur several times a build.
    if (sample.find(' ') == std::string::npos && sample != "execution") {
      values.push_back(
          {sample + " count (count)", number_in(row, column("count"), separator), is_warmup});
    }
  }
  return scenarios;
}

/// Rows of scenarios, versions, tasks and sample names; then a row for each build.
class WideReader {
 public:
  WideReader(std::span<const Row> rows, char separator) : separator_(separator) {
    std::map<std::string, Row> headings;
    for (const Row& row : rows) {
      const std::string& label = cell_of(row, 0);
      for (const char* name : {"scenario", "version", "tasks", "value"}) {
        if (is_word(label, name)) headings.emplace(name, row);
      }
      // Old versions end with rows of statistics.
      if (strcasestr(label.c_str(), "build") != nullptr && row.cells.size() > 1) {
        builds_.push_back(&row);
      }
    }
    for (size_t column = 1; column < headings["scenario"].cells.size(); ++column) {
      const std::string& sample = cell_of(headings["value"], column);
      add_column({cell_of(headings["scenario"], column), cell_of(headings["version"], column),
                  cell_of(headings["tasks"], column)},
                 sample.empty() ? "execution" : sample);
    }
  }

  std::vector<Scenario> read(std::vector<std::string>& notes) && {
    for (const Row* row : builds_) {
      if (!read_row(*row, /*is_padded=*/false) && !read_row(*row, /*is_padded=*/true)) {
        fail("line {}: the values do not fit the scenarios; use --csv-format long", row->line);
      }
    }
    std::vector<Scenario> scenarios;
    for (Columns& columns : all_) {
      const size_t samples = columns.samples.size();
      for (size_t i = 0; i < columns.scenario.values.size(); ++i) {
        columns.scenario.values[i].is_warmup = i / samples < columns.warmups.value_or(warmups());
      }
      if (!columns.warmups && columns.scenario.values.size() != all_[0].scenario.values.size() /
                                                                    all_[0].samples.size() *
                                                                    samples) {
        notes.push_back(fmt::format(
            "'{}' is taken to have as many warm-ups as the first scenario; only gradle-profiler's "
            "--csv-format long tells",
            columns.scenario.title));
      }
      scenarios.push_back(columns.scenario);
    }
    return scenarios;
  }

 private:
  struct Columns {
    Scenario scenario;
    std::vector<std::string> samples;
    /// A row's label is that of the first scenario with a value in it, and tells only of that one.
    std::optional<size_t> warmups;
  };

  static bool is_measured(const Row& row) {
    return strncasecmp(row.cells[0].c_str(), "measured", 8) == 0 ||
           strncasecmp(row.cells[0].c_str(), "build", 5) == 0;
  }

  size_t warmups() const {
    return std::ranges::find_if(builds_, [](const Row* row) { return is_measured(*row); }) -
           builds_.begin();
  }

  void add_column(Scenario scenario, const std::string& sample) {
    const bool continues = !all_.empty() && all_.back().scenario.title == scenario.title &&
                           all_.back().scenario.tool == scenario.tool &&
                           std::ranges::count(all_.back().samples, sample) == 0;
    if (!continues) all_.push_back({std::move(scenario)});
    all_.back().samples.push_back(sample);
  }

  /// For a scenario that has no more builds the tool writes one empty cell, not one a sample.
  bool read_row(const Row& row, bool is_padded) {
    std::vector<std::pair<Columns*, size_t>> starts;
    size_t next = 1;
    for (Columns& columns : all_) {
      const size_t width = columns.samples.size();
      if (cell_of(row, next).empty()) {
        next += is_padded ? width : 1;
        continue;
      }
      if (!is_padded && cell_of(row, next + width - 1).empty()) return false;
      starts.emplace_back(&columns, next);
      next += width;
    }
    if (next < row.cells.size() || starts.empty()) return false;

    Columns& first = *starts.front().first;
    if (!first.warmups && is_measured(row)) {
      const std::string& label = row.cells[0];
      const std::string digits = label.substr(label.find_last_not_of("0123456789") + 1);
      const auto number = static_cast<size_t>(parse_written_number(digits, '.').value_or(1));
      const size_t builds = (first.scenario.values.size() / first.samples.size()) + 1;
      first.warmups = builds - std::min(number, builds);
    }
    for (auto [columns, column] : starts) {
      for (const std::string& sample : columns->samples) {
        columns->scenario.values.push_back({sample, number_in(row, column++, separator_)});
      }
    }
    return true;
  }

  char separator_;
  std::vector<Columns> all_;
  std::vector<const Row*> builds_;
};

}  // namespace

bool read_gradle_profiler_table(const CsvRecords& records, Imported& into) {
  const auto has = [](const Row& row, const char* name) {
    return std::ranges::any_of(row.cells, [&](auto& cell) { return is_word(cell, name); });
  };
  const auto start =
      std::ranges::find_if(records.rows, [&](auto& row) { return has(row, "scenario"); });
  const std::span<const Row> rows(start, records.rows.end());
  // With a column of commits it is the user's own table.
  const auto is_there = [&](std::string_view name) {
    return has(rows[0], std::string(name).c_str());
  };
  if (rows.empty() || std::ranges::any_of(kCommitColumns, is_there)) return false;
  if (has(rows[0], "phase") && has(rows[0], "sample") && has(rows[0], "duration")) {
    add_scenarios(read_long(rows, records.separator), into);
  } else if (std::ranges::any_of(rows,
                                 [](auto& row) { return is_word(cell_of(row, 0), "tasks"); })) {
    add_scenarios(WideReader(rows, records.separator).read(into.notes), into);
  } else {
    return false;
  }
  into.format = fmt::format("{}'s CSV", kGradleProfiler);
  return true;
}

void read_gradle_profiler_json(const Json& json, Imported& into) {
  std::vector<Scenario> scenarios;
  for (const Json& entry : json.at("scenarios")) {
    const Json& definition = entry.at("definition");
    Scenario& scenario = scenarios.emplace_back(
        Scenario{text_at(definition, definition.contains("title") ? "title" : "name"),
                 text_at(definition, "buildTool"), text_at(definition, "tasks")});
    for (const Json& iteration : entry.at("iterations")) {
      for (const Json& sample : entry.at("samples")) {
        const std::string name = text_at(sample, "name");
        const std::string unit = text_at(sample, "unit");
        scenario.values.push_back({unit.empty() ? name : fmt::format("{} ({})", name, unit),
                                   number_of(part(iteration.at("values"), name.c_str())),
                                   text_at(iteration, "phase") != "MEASURE"});
      }
    }
  }
  add_scenarios(scenarios, into);
  into.runs.back().run.time = date_at(json, "date");
}

}  // namespace dexlab::history
