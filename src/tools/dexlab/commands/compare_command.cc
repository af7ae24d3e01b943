#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "lab/analysis/comparison_causes.h"
#include "lab/analysis/json.h"
#include "lab/bench/toolchain_comparison.h"
#include "lab/history/metrics.h"
#include "lab/workflows/subject.h"
#include "tools/dexlab/lab_options.h"
#include "tools/dexlab/render/change_text.h"
#include "tools/dexlab/render/table.h"
#include "tools/dexlab/selection_options.h"
#include "tools/dexlab/subject.h"
#include "tools/dexlab/units.h"

namespace dexlab::cli {

using analysis::Comparison;
using analysis::Json;

namespace {

struct Side {
  std::string label;
  std::string description;
  Json json;
};

std::string format_factor(double factor) {
  if (!std::isfinite(factor)) return "-";
  return factor >= 0.1 && factor < 10 ? fmt::format("{:.3f}", factor) : format_value(factor, "");
}

std::string format_level(double value, const Comparison& comparison) {
  const bool in_bytes = comparison.exact && comparison.series.unit == history::unit::kBytes;
  return in_bytes ? format_value(value, "") + " B" : format_value(value, comparison.series.unit);
}

std::vector<Cell> row_of(const Comparison& comparison, const std::string& name) {
  const analysis::Ratio& ratio = comparison.ratio;
  std::vector<Cell> row = {name, comparison.series.metric,
                           comparison.before ? format_level(ratio.before, comparison) : "-",
                           format_level(ratio.after, comparison)};
  if (!comparison.before) return row;
  row.emplace_back(format_factor(ratio.value));
  std::string interval = ratio.interval ? "exact" : "too few samples";
  if (ratio.interval && ratio.interval->low != ratio.interval->high) {
    interval = fmt::format("{} to {}", format_factor(ratio.interval->low),
                           format_factor(ratio.interval->high));
  }
  row.emplace_back(interval, Style::kDim);
  if (!comparison.shows_change()) {
    row.emplace_back(format_ratio(ratio), Style::kDim);
    row.emplace_back(format_doubt(comparison), Style::kDim);
    return row;
  }
  const analysis::Direction direction = direction_of(ratio, comparison.series.better);
  row.emplace_back(format_ratio(ratio), style_of(direction));
  row.emplace_back(direction == analysis::Direction::kRegression ? "worse" : "better",
                   style_of(direction));
  return row;
}

void report(const Side& before, const Side& after, const std::vector<Comparison>& comparisons,
            const Arguments& arguments) {
  if (arguments.has("--json")) {
    Json rows = Json::array();
    for (const Comparison& comparison : comparisons) rows.push_back(json_of(comparison));
    print(
        analysis::text_of({{"before", before.json}, {"after", after.json}, {"comparisons", rows}}));
    return;
  }
  constexpr Align kRight = Align::kRight;
  Table table({{"Benchmark"},
               {"Metric"},
               {before.label, kRight},
               {after.label, kRight},
               {"Ratio", kRight},
               {"95% interval", kRight},
               {"Change", kRight},
               {""}});
  BenchmarkNames names;
  for (const Comparison& comparison : comparisons) names.add(comparison.series);
  for (const Comparison& comparison : comparisons) {
    table.add_row(row_of(comparison, names.of(comparison.series)));
  }
  if (!before.description.empty()) {
    print(fmt::format("{}\n{}\n\n", printable(before.description), printable(after.description)));
  }
  print(table.render());
}

Side side_of(const analysis::Revision& revision) {
  return {history::short_hash(revision.commit.hash), format_revision(revision),
          analysis::json_of(revision.commit)};
}

analysis::Revision measured_revision(const history::Store& store, const std::string& name) {
  try {
    return workflows::measured_revision_named(store, name);
  } catch (const Error& error) {
    fail("{}; if it is a toolchain, --suite names its suite", error.what());
  }
}

Exit compare_commits(const Arguments& arguments) {
  for (const Option& option : iteration_options()) {
    if (arguments.has(option.name)) fail("{} applies only to comparing toolchains", option.name);
  }
  const history::Store store = history::Store::open_read_only(arguments.text("--db"));
  const analysis::Revision before = measured_revision(store, arguments.text("A"));
  const analysis::Revision after = measured_revision(store, arguments.text("B"));
  std::vector<Comparison> comparisons =
      compare_revisions(store, before, after, selection_of(arguments, store.series()));
  attribute_causes(store, comparisons);
  if (std::ranges::none_of(comparisons, [](const Comparison& c) { return c.before.has_value(); })) {
    fail("{} and {} have no benchmark in common with the same toolchain and machine",
         arguments.text("A"), arguments.text("B"));
  }
  report(side_of(before), side_of(after), comparisons, arguments);
  return Exit::kSuccess;
}

Exit compare_toolchains(const Arguments& arguments, bench::Suite suite) {
  const std::string& before = arguments.text("A");
  const std::string& after = arguments.text("B");
  if (before == after)
    fail("to compare a toolchain with itself, give it a second name in the suite");
  for (const char* option : {"--toolchain", "--machine"}) {
    if (arguments.has(option)) fail("{} applies only to comparing commits", option);
  }
  bench::LabOptions options = {.selection = {.benchmarks = arguments.list("--benchmark"),
                                             .toolchains = {before, after},
                                             .needs_every_toolchain = true},
                               .overrides = settings_of(arguments)};
  options.overrides.phases = false;
  bench::Lab lab(std::move(suite), std::move(options), nullptr, progress_listener());
  const bench::Outcome outcome = lab.measure_checkout();
  if (!outcome.build_failure.empty()) print_error(outcome.build_failure);
  for (const bench::Measured& measured : outcome.results) {
    if (measured.result.status != history::Status::kUnsupported) continue;
    print_warning(fmt::format("{}: {}", measured.result.benchmark, measured.result.message));
  }

  const std::vector<Comparison> comparisons =
      bench::compare_toolchains(outcome, before, after, {.metrics = arguments.list("--metric")});
  report({before, "", {{"toolchain", before}}}, {after, "", {{"toolchain", after}}}, comparisons,
         arguments);
  if (comparisons.empty())
    print_error(fmt::format("nothing was measured with both {} and {}", before, after));
  return outcome.has_failures() || comparisons.empty() ? Exit::kFailure : Exit::kSuccess;
}

Exit compare(const Arguments& arguments) {
  const std::string& path = arguments.text("--suite");
  if (arguments.has("--suite")) return compare_toolchains(arguments, bench::read_suite(path));
  if (std::filesystem::exists(path)) {
    bench::Suite suite = bench::read_suite(path);
    if (suite.find_toolchain(arguments.text("A")) || suite.find_toolchain(arguments.text("B"))) {
      return compare_toolchains(arguments, std::move(suite));
    }
  }
  return compare_commits(arguments);
}

}  // namespace

Command compare_command() {
  std::vector<Option> options = iteration_options();
  options.insert(
      options.begin(),
      {argument("A", "A stored commit, or a toolchain of the suite"),
       argument("B", "Another; ratios are B over A"),
       option("--suite", "FILE", "The suite, for toolchains").by_default(bench::kDefaultSuite)});
  return {
      .name = "compare",
      .summary = "Set two commits or two toolchains side by side",
      .details =
          "Commits are read from the history. Toolchains are run now, taking turns so that a "
          "machine whose speed drifts treats both alike, and nothing is stored. A change is called "
          "better or worse only if its confidence interval excludes 1.",
      .options = with_selection_options(options),
      .examples = {{"dexlab compare v1.0 HEAD", "Two stored commits"},
                   {"dexlab compare d8 dexlab --iterations 20", "Two toolchains of dexlab.toml"}},
      .run = compare};
}

}  // namespace dexlab::cli
