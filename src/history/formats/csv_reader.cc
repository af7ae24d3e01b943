#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "history/dates.h"
#include "history/formats/readers.h"
#include "support/csv.h"
#include "support/error.h"
#include "support/text.h"
#include "support/written_number.h"

namespace dexlab::history {

namespace {

using Column = std::optional<size_t>;

/// A column of values, and what its header says of them: "Guava (ms)".
struct ValueColumn {
  std::string name;
  std::string unit;
  std::vector<double> values;
  bool is_value = false;  ///< It is called "value", so its name says nothing.
};

ValueColumn read_values(const CsvTable& table, size_t column) {
  const std::string& header = table.header()[column];
  ValueColumn values = {header, std::string(table.unit(column)), table.numbers(column)};
  const size_t open = header.find_last_of("([");
  if (open == std::string::npos || open == 0 || !(header.ends_with(')') || header.ends_with(']'))) {
    return values;
  }
  const std::string bracketed = header.substr(open + 1, header.size() - open - 2);
  if (values.unit.empty() || values.unit == bracketed) {
    values.name = trim(std::string_view(header).substr(0, open));
    values.unit = bracketed;
  } else if (is_unit(bracketed)) {
    fail("{}: the column '{}' has the unit '{}' under it; keep one", table.name(), header,
         values.unit);
  }
  return values;
}

/// Whether the values are flags, or count up from 0 or 1, perhaps again and again.
bool is_counter(const std::vector<double>& values) {
  double last = 0;
  for (const double value : values) {
    if (std::isnan(value)) continue;
    if (value != 0 && value != 1 && value != last && value != last + 1) return false;
    last = value;
  }
  return true;
}

class CsvReader {
 public:
  explicit CsvReader(const CsvTable& table) : table_(table) {
    imported_.notes.insert(imported_.notes.begin(), table.notes().begin(), table.notes().end());
  }

  Imported read() && {
    imported_.format = "CSV";
    const std::vector<ValueColumn> columns = value_columns();
    for (const size_t index : rows_in_order()) {
      at_row(index, [&] {
        for (const ValueColumn& column : columns) add_sample(column, column.values[index]);
      });
    }
    return std::move(imported_);
  }

 private:
  void at_row(size_t index, const auto& work) {
    row_ = &table_.rows()[index];
    try {
      work();
    } catch (const Error& error) {
      fail("{}, line {}: {}", table_.name(), row_->line, error.what());
    }
  }

  Column find(std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
      if (const Column column = table_.find_column(name)) return *described_.insert(*column).first;
    }
    return std::nullopt;
  }

  /// For names that a benchmark may have too, such as "Run". Only in a table with one sample a row
  /// is there no doubt.
  Column find_unless_measured(std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
      const Column column = table_.find_column(name);
      if (!column) continue;
      if (!(benchmark_ && value_) && table_.is_numeric(*column)) {
        if (!table_.unit(*column).empty() || !is_counter(table_.numbers(*column))) continue;
        imported_.notes.push_back(
            fmt::format("{}: took the column '{}' to describe the rows, not to measure",
                        table_.name(), table_.header()[*column]));
      }
      return *described_.insert(*column).first;
    }
    return std::nullopt;
  }

  std::string cell(Column column) const { return column ? row_->cells[*column] : ""; }

  bool flag(Column column) const {
    std::string text = cell(column);
    for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    if (text == "1" || text == "true" || text == "yes") return true;
    if (text.empty() || text == "0" || text == "false" || text == "no") return false;
    fail("'{}' is neither true nor false", text);
  }

  int64_t date(Column column) const {
    const std::string text = cell(column);
    if (text.empty()) return 0;
    const std::optional<int64_t> time = parse_date(text);
    if (!time)
      fail("cannot tell the date '{}'; write it as 2024-06-30 or 2024-06-30T13:05:00Z", text);
    return *time;
  }

  std::vector<ValueColumn> value_columns() {
    if (!commit_ && !benchmark_ && !date_) {
      fail("{}: is no known format; as CSV it needs a 'commit', 'benchmark' or 'date' column",
           table_.name());
    }
    std::vector<ValueColumn> columns;
    for (size_t column = 0; column < table_.header().size(); ++column) {
      if (described_.contains(column)) continue;
      if (column == value_ || table_.is_numeric(column)) {
        ValueColumn& added = columns.emplace_back(read_values(table_, column));
        added.is_value = column == value_ || added.name == "value" || added.name == "Value";
      } else {
        imported_.notes.push_back(fmt::format("{}: left out the column '{}', which is not numbers",
                                              table_.name(), table_.header()[column]));
      }
    }
    if (columns.empty()) fail("{}: has no column of numbers", table_.name());
    return columns;
  }

  /// By position or date if every row has one; otherwise as in the file, which is oldest first.
  std::vector<size_t> rows_in_order() {
    std::vector<double> keys = position_ ? table_.numbers(*position_) : std::vector<double>();
    while (keys.size() < table_.rows().size()) {
      at_row(keys.size(), [&] { keys.push_back(static_cast<double>(date(date_))); });
    }
    std::vector<size_t> order(keys.size());
    std::iota(order.begin(), order.end(), 0);
    if (std::ranges::all_of(keys, [](double key) { return key > 0; })) {
      std::ranges::stable_sort(order, {}, [&](size_t row) { return keys[row]; });
    }
    return order;
  }

  ImportedRun& current_run() {
    std::vector<std::string> key;
    for (const Column column :
         {commit_, toolchain_, machine_, run_, run_date_, line_, branch_, dirty_}) {
      key.push_back(cell(column));
    }
    if (!commit_) key.push_back(cell(date_));
    const auto [entry, is_new] = run_indices_.emplace(key, imported_.runs.size());
    if (!is_new) return imported_.runs[entry->second];

    Run& run = imported_.runs.emplace_back().run;
    if (commit_ && cell(commit_).empty()) fail("the commit is missing");
    // A table over time, without commits, gets one for each of its dates.
    const int64_t time = date(date_);
    run.commit = commit_ || time == 0 ? cell(commit_) : format_date(time);
    if (!cell(toolchain_).empty()) run.toolchain = cell(toolchain_);
    if (!cell(machine_).empty()) run.machine = cell(machine_);
    if (!cell(line_).empty()) run.line = from_name<Line>(cell(line_));
    run.branch = cell(branch_);
    if (!line_ && !run.branch.empty() && run.branch != "main" && run.branch != "master") {
      run.line = Line::kBranch;
    }
    run.dirty = flag(dirty_);
    run.time = date(run_date_);
    constexpr size_t kUidLength = 32;
    if (position_ && cell(run_).size() == kUidLength) run.uid = cell(run_);
    imported_.append_commit(
        {.hash = run.commit, .author = cell(author_), .title = cell(title_), .time = time},
        run.line);
    return imported_.runs.back();
  }

  /// A column's name is the metric if the rows name the benchmark, and else the benchmark.
  void add_sample(const ValueColumn& column, double value) {
    if (std::isnan(value)) return;
    ImportedRun& run = current_run();
    std::string metric = cell(metric_);
    if (benchmark_ && !column.is_value) {
      metric = metric.empty() ? column.name : metric + "." + column.name;
    }
    // Beside a value, the row's unit and direction are that value's alone.
    const bool is_described = column.is_value || !value_;
    Unit unit = unit_for(metric, column.unit.empty() && is_described ? cell(unit_) : column.unit);
    const std::string benchmark = benchmark_ ? cell(benchmark_) : column.name;
    if (metric.empty()) metric = metric_for(unit);
    if (is_described && !cell(better_).empty()) {
      unit.better = from_name<Better>(cell(better_));
      run.stated_directions.emplace(benchmark, metric);
    }
    run.add(benchmark, metric, unit, value, flag(warmup_));
    run.result(benchmark).parent = cell(parent_);
  }

  const CsvTable& table_;
  Imported imported_;
  std::set<size_t> described_;  ///< The columns that say something about the values.
  Column commit_ = find({"commit", "hash", "revision", "sha", "commit id", "commit hash", "rev"});
  Column benchmark_ = find({"benchmark", "name", "benchmark name"});
  Column parent_ = find({"parent benchmark"});
  Column metric_ = find({"metric"});
  Column value_ = table_.find_column("value");
  Column unit_ = find({"unit", "units"});
  Column better_ = find({"better"});
  Column warmup_ = find_unless_measured({"warmup"});
  Column toolchain_ = find({"toolchain"});
  Column machine_ = find({"machine", "host"});
  Column run_ = find_unless_measured({"run"});
  Column run_date_ = find({"run date"});
  Column line_ = find_unless_measured({"line"});
  Column branch_ = find({"branch"});
  Column dirty_ = find_unless_measured({"dirty"});
  Column position_ = find_unless_measured({"position"});
  Column date_ = find({"date", "timestamp", "commit date"});
  Column author_ = find({"author"});
  Column title_ = find_unless_measured({"title", "message", "subject"});
  Column iteration_ = find_unless_measured({"iteration", "index"});

  const CsvTable::Row* row_ = nullptr;
  std::map<std::vector<std::string>, size_t> run_indices_;
};

}  // namespace

Imported read_csv_results(std::string_view text, const std::string& name) {
  const CsvTable table(text, name);
  return CsvReader(table).read();
}

}  // namespace dexlab::history
