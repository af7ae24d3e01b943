#include <algorithm>
#include <nlohmann/json.hpp>

#include "lab/analysis/json.h"
#include "lab/analysis/steps/table_steps.h"
#include "support/error.h"
#include "support/text.h"
#include "tools/dexlab/render/change_text.h"
#include "tools/dexlab/render/conflict_text.h"
#include "tools/dexlab/render/detect_report.h"
#include "tools/dexlab/render/table.h"
#include "tools/dexlab/selection_options.h"
#include "tools/dexlab/units.h"

namespace dexlab::cli {
namespace {

using analysis::Change;
using analysis::Direction;
using analysis::Json;
using analysis::TableStep;
using history::short_hash;

void refuse_options(const Arguments& arguments, std::initializer_list<const char*> options,
                    std::string_view reason) {
  for (const char* name : options) {
    if (arguments.has(name)) fail("{} {}", name, reason);
  }
}

analysis::SeriesKind kind_option(const Arguments& arguments) {
  if (arguments.text("--kind") == "exact") return analysis::SeriesKind::kExact;
  return arguments.has("--kind") ? analysis::SeriesKind::kNoisy : analysis::SeriesKind::kUnknown;
}

Direction direction_in_table(const TableStep& found, const Arguments& arguments) {
  const bool higher = std::ranges::any_of(arguments.list("--higher-is-better"), [&](auto& pattern) {
    return analysis::matches(pattern, found.series);
  });
  return analysis::direction_of(found.step.ratio,
                                higher ? history::Better::kHigher : history::Better::kLower);
}

Json json_of(const TableStep& found, Direction direction) {
  const analysis::Step& step = found.step;
  Json json{{"series", found.series},    {"index", step.index},   {"previous", step.previous},
            {"earliest", step.earliest}, {"latest", step.latest}, {"label", found.label}};
  json.update(analysis::json_of(step.ratio));
  json["direction"] = name_of(direction);
  return json;
}

void print_steps(const analysis::TableSteps& result, const Arguments& arguments) {
  Table table({{"Series"},
               {"Index", Align::kRight},
               {"At"},
               {"Before", Align::kRight},
               {"After", Align::kRight},
               {"Change", Align::kRight},
               {"95% interval"},
               {""},
               {""}});
  for (const TableStep& found : result.steps) {
    const analysis::Step& step = found.step;
    const Direction direction = direction_in_table(found, arguments);
    const size_t doubt = std::max(step.index - step.earliest, step.latest - step.index);
    table.add_row(
        {found.series,
         std::to_string(step.index),
         short_hash(found.label),
         format_value(step.ratio.before, ""),
         format_value(step.ratio.after, ""),
         {format_ratio(step.ratio), style_of(direction)},
         format_interval(step.ratio),
         {std::string(name_of(direction)), style_of(direction)},
         {doubt == 0 ? "" : "give or take " + format_quantity(doubt, "row"), Style::kDim}});
  }
  if (!result.steps.empty()) print(table.render() + "\n");
  print(fmt::format("{} in {} series.\n", format_quantity(result.steps.size(), "step"),
                    result.series));
}

void detect_in_table(const Arguments& arguments) {
  refuse_options(arguments,
                 {"--db", "--last", "--all", "--benchmark", "--metric", "--toolchain", "--machine"},
                 "is for the history, and cannot be used with a file");
  const std::string& path = arguments.text("FILE");
  const analysis::TableSteps result = analysis::find_table_steps(
      CsvTable(read_text_file(path), path), {kind_option(arguments), floor_of(arguments)});
  for (const std::string& note : result.notes) print_warning(note);
  if (!arguments.has("--json")) return print_steps(result, arguments);

  Json json = Json::array();
  for (const TableStep& found : result.steps) {
    json.push_back(json_of(found, direction_in_table(found, arguments)));
  }
  print(analysis::text_of(json));
}

void detect_in_history(const Arguments& arguments) {
  refuse_options(arguments, {"--kind", "--higher-is-better"},
                 "is for the columns of a file; the history knows its metrics");
  const auto store = history::Store::open_read_only(arguments.text("--db"));
  const std::vector<history::Series> all = store.series();
  const analysis::Selection selection = selection_of(arguments, all);
  const size_t last = arguments.has("--last") ? arguments.integer("--last", 2) : SIZE_MAX;
  const std::vector<Change> changes =
      analysis::find_changes(store, selection, last, floor_of(arguments));
  report_conflicts(analysis::find_conflicts(store, selection, last), arguments.has("--json"));
  if (arguments.has("--json")) {
    Json json = Json::array();
    for (const Change& change : changes) {
      // Scripts take each element for a commit's doing, unless they ask for the others.
      if (!change.attribution.blames_commit() && !arguments.has("--all")) continue;
      json.push_back(analysis::json_of(change));
    }
    return print(analysis::text_of(json));
  }

  BenchmarkNames names;
  size_t searched = 0;
  for (const history::Series& series : all) {
    if (!selection.includes(series)) continue;
    names.add(series);
    searched += analysis::can_have_changes(store, series) ? 1 : 0;
  }
  if (searched == 0) {
    return print(
        "No series has clean runs of two commits on the main branch yet. "
        "'dexlab sweep' measures a range of commits.\n");
  }
  print(changes_text(changes, names, searched));
}

Exit detect(const Arguments& arguments) {
  if (arguments.has("FILE")) {
    detect_in_table(arguments);
  } else {
    detect_in_history(arguments);
  }
  return Exit::kSuccess;
}

}  // namespace

Command detect_command() {
  return {.name = "detect",
          .summary = "Find the commits at which a series moved to a new level",
          .details =
              "Learns each series' noise, outliers and second modes from the series itself, so\n"
              "there is no threshold to set. In an exact series, such as a size, every change\n"
              "from the floor up counts. Only clean runs on the main branch are searched.\n"
              "Steps that the history shows to be the machine's are listed apart.\n"
              "\n"
              "With a FILE, searches each numeric column of that table, oldest row first.",
          .options = with_selection_options(
              {argument("FILE", "A CSV table, in place of the history").optional(), floor_option(),
               option("--last", "N", "Only the latest N measured commits of each series"),
               flag("--all", "With --json, also the steps that no commit is blamed for"),
               option("--kind", "KIND",
                      "What the file's columns are; by default, as their values suggest")
                   .one_of({"exact", "noisy"}),
               option("--higher-is-better", "PATTERN", "The file's columns that should rise")
                   .repeated()}),
          .examples = {{"dexlab detect", "Every step in the history"},
                       {"dexlab detect --metric 'section.*' --last 100",
                        "Recent steps in DEX sections"},
                       {"dexlab detect nightly.csv --json", "The steps in each column of a table"}},
          .run = detect};
}

}  // namespace dexlab::cli
