#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "lab/common/csv.h"
#include "lab/common/written_number.h"
#include "lab/history/formats/csv_parameters.h"
#include "lab/history/formats/readers.h"
#include "lab/history/table_dates.h"
#include "support/error.h"
#include "support/text.h"

namespace dexlab::history {

namespace {

using Column = std::optional<size_t>;

/// A column of values, and what its header says of them: "Guava (ms)".
struct ValueColumn {
  std::string name;
  std::string unit;
  std::vector<double> values;
  bool is_value = false;  ///< It is called "value", so its name says nothing.
  std::string header;
};

ValueColumn read_values(const CsvTable& table, size_t column) {
  const std::string& header = table.header()[column];
  ValueColumn values = {header, std::string(table.unit(column)), table.numbers(column)};
  values.header = header;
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

/// In "Guava (cold)" and "Guava (warm)" the brackets are part of the names.
void restore_shared_names(const CsvTable& table, std::vector<ValueColumn>& columns) {
  std::map<std::string, size_t> counts;
  for (const ValueColumn& column : columns) ++counts[column.name];
  for (ValueColumn& column : columns) {
    if (counts[column.name] < 2 || column.unit.empty() || column.header == column.name) continue;
    if (const Unit unit = parse_unit(column.unit);
        metric_for(unit) != "value" || is_unit(column.unit))
      continue;
    column.name = column.header;
    column.unit.clear();
  }
  std::set<std::pair<std::string, std::string>> seen;
  for (const ValueColumn& column : columns) {
    if (!seen.emplace(column.name, parse_unit(column.unit).name).second) {
      fail("{}: two columns are called '{}'; give each a name of its own", table.name(),
           column.name);
    }
  }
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
    if (!commit_ && !benchmark_ && !date_) {
      fail("{}: is no known format; as CSV it needs a 'commit', 'benchmark' or 'date' column",
           table_.name());
    }
    read_all_dates();
    find_parameters();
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
    row_index_ = index;
    try {
      work();
    } catch (const Error& error) {
      fail("{}, line {}: {}", table_.name(), row_->line, error.what());
    }
  }

  Column find(std::initializer_list<std::string_view> names) { return find_among(names); }

  Column find_among(std::span<const std::string_view> names) {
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
    const std::string text = lower_case(cell(column));
    if (text == "1" || text == "true" || text == "yes") return true;
    if (text.empty() || text == "0" || text == "false" || text == "no") return false;
    fail("'{}' is neither true nor false", text);
  }

  void read_all_dates() {
    for (size_t column = 0; commit_ && !date_ && column < table_.header().size(); ++column) {
      if (described_.contains(column) || !holds_dates(table_, column)) continue;
      date_ = *described_.insert(column).first;
    }
    const std::vector<int64_t> none(table_.rows().size());
    dates_ = date_ ? read_dates(table_, *date_) : none;
    run_dates_ = run_date_ ? read_dates(table_, *run_date_) : none;
    // A second column of dates, such as Unix times of the runs, holds no measurements either.
    for (const std::string_view name : kDateColumns) find({name});
  }

  void find_parameters() {
    const Column when = commit_ ? commit_ : date_;
    const RowGroups groups = {
        group_rows(table_, std::array{benchmark_}),
        group_rows(table_, std::array{when, benchmark_, metric_, toolchain_, machine_, run_})};
    std::vector<size_t> open;
    for (size_t column = 0; column < table_.header().size(); ++column) {
      if (!described_.contains(column) && column != value_) open.push_back(column);
    }
    auto measurements = std::ranges::count_if(open, [&](size_t c) { return table_.is_numeric(c); });
    for (const size_t column : open) {
      const std::optional<std::string> name =
          parameter_in(table_, column, groups, value_.has_value());
      if (!name || (table_.is_numeric(column) && !value_ && --measurements == 0)) continue;
      described_.insert(column);
      parameters_.emplace(*name, column);
      imported_.notes.push_back(
          fmt::format("{}: took the column '{}' as a parameter, which joins the names",
                      table_.name(), table_.header()[column]));
    }
  }

  std::string with_parameters(const std::string& benchmark) const {
    std::vector<Trait> traits;
    for (const auto& [name, column] : parameters_) {
      if (!cell(column).empty()) traits.push_back({name, cell(column)});
    }
    return name_with(benchmark, traits);
  }

  std::vector<ValueColumn> value_columns() {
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
    restore_shared_names(table_, columns);
    return columns;
  }

  /// By position if every row has one, or else by date; otherwise the file is oldest first.
  std::vector<size_t> rows_in_order() {
    const std::vector<double> positions =
        position_ ? table_.numbers(*position_) : std::vector<double>();
    if (!position_ || !std::ranges::all_of(positions, [](double key) { return key > 0; })) {
      imported_.follows_dates = date_.has_value();
      return time_order(dates_);
    }
    std::vector<size_t> order(positions.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](size_t row) { return positions[row]; });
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
    const int64_t time = dates_[row_index_];
    run.commit = commit_ || time == 0 ? cell(commit_) : format_date(time);
    if (!cell(toolchain_).empty()) run.toolchain = cell(toolchain_);
    if (!cell(machine_).empty()) run.machine = cell(machine_);
    if (!cell(line_).empty()) run.line = from_name<Line>(cell(line_));
    run.branch = cell(branch_);
    if (!line_ && !run.branch.empty() && run.branch != "main" && run.branch != "master") {
      run.line = Line::kBranch;
    }
    run.dirty = flag(dirty_);
    run.time = run_dates_[row_index_];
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
    const std::string benchmark = with_parameters(benchmark_ ? cell(benchmark_) : column.name);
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
  Column commit_ = find_among(kCommitColumns);
  Column benchmark_ = find_among(kBenchmarkColumns);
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
  Column date_ = find_among(kDateColumns);
  Column author_ = find({"author"});
  Column title_ = find_unless_measured({"title", "message", "subject"});
  Column iteration_ = find_unless_measured({"iteration", "index"});

  std::map<std::string, size_t> parameters_;  ///< The columns, by name.
  std::vector<int64_t> dates_;
  std::vector<int64_t> run_dates_;

  const CsvTable::Row* row_ = nullptr;
  size_t row_index_ = 0;
  std::map<std::vector<std::string>, size_t> run_indices_;
};

}  // namespace

Imported read_csv_results(const CsvTable& table) { return CsvReader(table).read(); }

}  // namespace dexlab::history
