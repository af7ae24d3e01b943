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

namespace dexlab::history {

namespace {

using Column = std::optional<size_t>;

/// A column of values, and what its header says of them: "Guava (ms)".
struct ValueColumn {
  std::string name;
  std::string unit;
  std::vector<double> values;
};

ValueColumn read_values(const CsvTable& table, size_t column) {
  const std::string& header = table.header()[column];
  const size_t open = header.find_last_of("([");
  ValueColumn values = {.name = header, .values = table.numbers(column)};
  if (open != std::string::npos && open > 0 && (header.ends_with(')') || header.ends_with(']'))) {
    values.name = trim(std::string_view(header).substr(0, open));
    values.unit = header.substr(open + 1, header.size() - open - 2);
  }
  return values;
}

class CsvReader {
 public:
  explicit CsvReader(const CsvTable& table) : table_(table) {}

  Imported read() && {
    imported_.format = "CSV";
    imported_.notes = table_.notes();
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
    if (value_) return {read_values(table_, *value_)};
    std::vector<ValueColumn> columns;
    for (size_t column = 0; column < table_.header().size(); ++column) {
      if (described_.contains(column)) continue;
      if (table_.is_numeric(column)) {
        columns.push_back(read_values(table_, column));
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
    const bool is_nameless = value_ || column.name == "value" || column.name == "Value";
    std::string metric = cell(metric_);
    if (benchmark_ && !is_nameless)
      metric = metric.empty() ? column.name : metric + "." + column.name;
    Unit unit = unit_for(metric, column.unit.empty() ? cell(unit_) : column.unit);
    if (!cell(better_).empty()) unit.better = from_name<Better>(cell(better_));
    const std::string benchmark = benchmark_ ? cell(benchmark_) : column.name;
    run.add(benchmark, metric.empty() ? metric_for(unit) : metric, unit, value, flag(warmup_));
    run.result(benchmark).parent = cell(parent_);
  }

  const CsvTable& table_;
  std::set<size_t> described_;  ///< The columns that say something about the values.
  Column commit_ = find({"commit", "hash", "revision", "sha", "commit id", "commit hash", "rev"});
  Column benchmark_ = find({"benchmark", "name", "benchmark name"});
  Column parent_ = find({"parent benchmark"});
  Column metric_ = find({"metric"});
  Column value_ = find({"value"});
  Column unit_ = find({"unit", "units"});
  Column better_ = find({"better"});
  Column warmup_ = find({"warmup"});
  Column toolchain_ = find({"toolchain"});
  Column machine_ = find({"machine", "host"});
  Column run_ = find({"run"});
  Column run_date_ = find({"run date"});
  Column line_ = find({"line"});
  Column branch_ = find({"branch"});
  Column dirty_ = find({"dirty"});
  Column position_ = find({"position"});
  Column date_ = find({"date", "timestamp", "commit date"});
  Column author_ = find({"author"});
  Column title_ = find({"title", "message", "subject"});
  Column iteration_ = find({"iteration", "index"});

  const CsvTable::Row* row_ = nullptr;
  std::map<std::vector<std::string>, size_t> run_indices_;
  Imported imported_;
};

}  // namespace

Imported read_csv_results(std::string_view text, const std::string& name) {
  const CsvTable table(text, name);
  return CsvReader(table).read();
}

}  // namespace dexlab::history
