#include "tools/dexlab/render/run_report.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "lab/analysis/json.h"
#include "lab/analysis/loop_times.h"
#include "lab/analysis/statistics.h"
#include "lab/history/metrics.h"
#include "lab/history/store/encoding.h"
#include "tools/dexlab/render/change_text.h"
#include "tools/dexlab/render/table.h"
#include "tools/dexlab/units.h"

namespace dexlab::cli {

namespace metric = history::metric;
using analysis::Json;
using analysis::mean;
using bench::Measured;
using bench::Outcome;
using history::Measurement;
using history::Phase;
using history::PhaseKind;
using history::Result;
using history::Status;

namespace {

/// Phases below this share of the whole are left out of the printed tree.
constexpr double kSmallestPhase = 0.01;

std::string heading(const Outcome& outcome) {
  const history::Run& run = outcome.run;
  std::string text = paint(printable(format_commit(outcome.commit)), Style::kBold);
  if (run.line == history::Line::kBranch)
    text += fmt::format(" (branch {})", printable(run.branch));
  if (run.line == history::Line::kTry) text += " (try)";
  if (run.dirty) text += paint(" (with uncommitted changes)", Style::kYellow);
  return fmt::format("{}\n{}\n\n", text, paint(printable(run.machine), Style::kDim));
}

std::string summary(const Measurement* measurement, bool sum) {
  if (measurement == nullptr) return "";
  const bool adds_up = sum && measurement->unit == history::unit::kNanoseconds;
  const double value =
      mean(measurement->samples) * (adds_up ? static_cast<double>(measurement->samples.size()) : 1);
  const bool is_exact_size = measurement->unit == history::unit::kBytes &&
                             measurement->metric != metric::kPeakMemory && value < 1e15;
  return is_exact_size ? format_count(std::llround(value)) + " B"
                       : format_value(value, measurement->unit);
}

/// The standard deviation, relative to the mean.
std::string spread(const Measurement* measurement) {
  if (measurement == nullptr || measurement->samples.size() < 2) return "";
  const double centre = mean(measurement->samples);
  double squares = 0;
  for (const double sample : measurement->samples) squares += std::pow(sample - centre, 2);
  if (squares == 0 || centre == 0) return "";
  const double deviation =
      std::sqrt(squares / static_cast<double>(measurement->samples.size() - 1));
  return fmt::format("±{:.1f}%", 100 * deviation / std::abs(centre));
}

/// Wall time against the benchmark's first toolchain, which is its yardstick if it has one.
std::string relative_time(const Outcome& outcome, const Result& result) {
  std::vector<const Measurement*> rivals;
  for (const Measured& other : outcome.results) {
    const bool is_yardstick =
        other.toolchain == bench::kYardstickToolchain && other.result.benchmark == result.parent;
    const Measurement* wall = other.result.find(metric::kWallTime);
    if (wall && (other.result.benchmark == result.benchmark || is_yardstick))
      rivals.push_back(wall);
  }
  const Measurement* own = result.find(metric::kWallTime);
  if (own == nullptr || rivals.size() < 2) return "";
  return format_value(std::round(1000 * mean(own->samples) / mean(rivals[0]->samples)) / 1000, "") +
         "x";
}

Cell remark(const Result& result) {
  if (result.status == Status::kOk) {
    if (result.is_nondeterministic()) return {"nondeterministic output", Style::kYellow};
    const Measurement* slowest = result.find(metric::kClassTimeMax);
    if (slowest == nullptr) return "";
    return {
        fmt::format("per class; median {}, slowest {}",
                    summary(result.find(metric::kClassTimeP50), false), summary(slowest, false)),
        Style::kDim};
  }
  if (result.status == Status::kUnsupported) return {"unsupported: " + result.message, Style::kDim};
  return {std::string(name_of(result.status)), Style::kRed};
}

std::string toolchain_of(const Measured& measured) {
  return measured.toolchain == bench::kCommandToolchain ? "" : measured.toolchain;
}

/// Sub-benchmarks of one name stand together, whatever their toolchain.
std::vector<const Measured*> by_benchmark(const Outcome& outcome) {
  std::vector<const Measured*> rows;
  for (const Measured& measured : outcome.results) {
    auto last = std::find_if(rows.rbegin(), rows.rend(), [&](const Measured* row) {
      return row->result.benchmark == measured.result.benchmark;
    });
    rows.insert(last == rows.rend() ? rows.end() : last.base(), &measured);
  }
  return rows;
}

std::string main_table(const Outcome& outcome, bool sum) {
  constexpr Align kRight = Align::kRight;
  Table table({{"Benchmark"},
               {"Toolchain"},
               {sum ? "Wall sum" : "Wall", kRight},
               {"", kRight},
               {"Ratio", kRight},
               {sum ? "CPU sum" : "CPU", kRight},
               {"Memory", kRight},
               {"DEX size", kRight},
               {""}});
  for (const Measured* row : by_benchmark(outcome)) {
    const Result& result = row->result;
    const Measurement* wall = result.find(metric::kWallTime);
    table.add_row({result.benchmark,
                   toolchain_of(*row),
                   summary(wall, sum),
                   {spread(wall), Style::kDim},
                   relative_time(outcome, result),
                   summary(result.find(metric::kCpuTime), sum),
                   summary(result.find(metric::kPeakMemory), sum),
                   summary(result.find(metric::kDexSize), sum),
                   remark(result)});
  }
  return table.render();
}

/// Without --all-metrics: what a suite asked for itself, as opposed to what always comes along.
bool is_worth_a_line(std::string_view name, bool all_metrics) {
  using namespace metric;
  auto is_among = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, name) > 0;
  };
  if (is_among({kWallTime, kCpuTime, kPeakMemory, kDexSize})) return false;
  return all_metrics || !(name.starts_with(kSectionPrefix) || name.starts_with(kOwnerPrefix) ||
                          (name.starts_with(kAppPrefix) && name != kAppDownload) ||
                          is_among({kInstructions, kInstructionSize, kComposableSize, kGcYoungCount,
                                    kGcYoungTime, kGcOldCount, kGcOldTime, kClassTimeP50,
                                    kClassTimeP90, kClassTimeP99, kClassTimeMax}));
}

std::string other_metrics(const Outcome& outcome, const ReportOptions& options) {
  Table table(
      {{"Benchmark"}, {"Toolchain"}, {"Metric"}, {"Value", Align::kRight}, {"", Align::kRight}});
  bool has_rows = false;
  for (const Measured* row : by_benchmark(outcome)) {
    for (const Measurement& measurement : row->result.measurements) {
      auto add = [&](const std::string& name, const Measurement& values) {
        table.add_row({row->result.benchmark,
                       toolchain_of(*row),
                       name,
                       summary(&values, options.sum),
                       {spread(&values), Style::kDim}});
        has_rows = true;
      };
      if (is_worth_a_line(measurement.metric, options.all_metrics))
        add(measurement.metric, measurement);
      if (options.all_metrics && measurement.metric == metric::kWallTime &&
          !measurement.warmups.empty()) {
        add("warm-up time", {.unit = measurement.unit, .samples = measurement.warmups});
      }
    }
  }
  return has_rows ? "\n" + table.render() : "";
}

void add_phase(Table& table, const Phase& phase, size_t depth, double whole) {
  const double time = mean(phase.samples);
  if (phase.kind == PhaseKind::kSlowest || time < whole * kSmallestPhase || time == 0) return;
  const bool is_loop = phase.kind == PhaseKind::kMerge;
  const std::string tasks =
      fmt::format("summed over {}{}", format_quantity(phase.tasks, "task"),
                  phase.threads > 0 ? " on " + format_quantity(phase.threads, "thread") : "");
  table.add_row({std::string(2 * depth, ' ') + phase.title,
                 format_duration(time),
                 fmt::format("{:.0f}%", 100 * time / whole),
                 {is_loop ? tasks : "", Style::kDim}});
  for (const Phase& child : phase.children) add_phase(table, child, depth + 1, whole);
}

std::string timing_trees(const Outcome& outcome) {
  std::string text;
  for (const Measured* row : by_benchmark(outcome)) {
    const std::optional<Phase>& root = row->result.timing;
    if (!root || mean(root->samples) == 0) continue;
    Table table({{}, {"", Align::kRight}, {"", Align::kRight}, {}});
    add_phase(table, analysis::with_true_loop_times(*root), 0, mean(root->samples));
    const std::string title =
        fmt::format("Phases of {} with {}", row->result.benchmark, row->toolchain);
    text += fmt::format("\n{}\n{}", paint(printable(title), Style::kBold), table.render(2));
  }
  return text;
}

Json json_of(const Measured& measured) {
  const Result& result = measured.result;
  Json metrics = Json::object();
  for (const Measurement& measurement : result.measurements) {
    metrics[measurement.metric] = {{"unit", measurement.unit},
                                   {"better", name_of(measurement.better)},
                                   {"mean", mean(measurement.samples)},
                                   {"samples", measurement.samples},
                                   {"warmups", measurement.warmups}};
  }
  return {
      {"benchmark", result.benchmark},
      {"parent", result.parent},
      {"toolchain", measured.toolchain},
      {"status", name_of(result.status)},
      {"message", result.message},
      {"nondeterministic", result.is_nondeterministic()},
      {"metrics", metrics},
      {"timing", result.timing
                     ? Json::parse(encode_timing(analysis::with_true_loop_times(*result.timing)))
                     : Json()}};
}

Json json_of(const Outcome& outcome) {
  Json results = Json::array();
  for (const Measured& measured : outcome.results) results.push_back(json_of(measured));
  return {{"commit", analysis::json_of(outcome.commit)},
          {"machine", outcome.run.machine},
          {"line", name_of(outcome.run.line)},
          {"branch", outcome.run.branch},
          {"dirty", outcome.run.dirty},
          {"skipped", outcome.skipped},
          {"results", results}};
}

}  // namespace

std::string outcome_text(const Outcome& outcome, const ReportOptions& options) {
  if (outcome.results.empty()) return "";
  return heading(outcome) + main_table(outcome, options.sum) + other_metrics(outcome, options) +
         (options.phases ? timing_trees(outcome) : "");
}

std::string outcome_json(const Outcome& outcome) { return analysis::text_of(json_of(outcome)); }

std::string outcomes_json(std::span<const Outcome> outcomes) {
  Json all = Json::array();
  for (const Outcome& outcome : outcomes) all.push_back(json_of(outcome));
  return analysis::text_of(all);
}

}  // namespace dexlab::cli
