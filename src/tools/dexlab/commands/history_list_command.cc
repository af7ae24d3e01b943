#include <map>
#include <nlohmann/json.hpp>

#include "lab/analysis/json.h"
#include "support/error.h"
#include "support/text.h"
#include "tools/dexlab/render/change_text.h"
#include "tools/dexlab/render/history_entries.h"
#include "tools/dexlab/render/table.h"

namespace dexlab::cli {
namespace {

using analysis::Json;
using history::Entry;
using history::Inventory;
using history::Run;

struct Listing {
  std::string text;
  Json json = Json::array();
};

Listing list_benchmarks(const Inventory& inventory, std::span<const Entry> entries) {
  const std::vector<Tally> tallies = tallies_of(inventory, entries);
  Listing listing{
      fmt::format("{}\n{}.\n", tally_table(tallies), format_entries(inventory, entries))};
  for (const Tally& tally : tallies) {
    listing.json.push_back({{"benchmark", tally.benchmark},
                            {"toolchain", tally.toolchain},
                            {"machine", tally.machine},
                            {"commits", tally.commits},
                            {"results", tally.results},
                            {"failures", tally.failures},
                            {"first_time", tally.first_time},
                            {"last_time", tally.last_time}});
  }
  return listing;
}

Json json_of(const Run& run) {
  return {{"run", run.id},          {"commit", run.commit},      {"toolchain", run.toolchain},
          {"machine", run.machine}, {"line", name_of(run.line)}, {"branch", run.branch},
          {"dirty", run.dirty},     {"time", run.time}};
}

std::string format_line(const Run& run) {
  std::string text(name_of(run.line));
  if (run.line == history::Line::kBranch) text += " " + run.branch;
  return run.dirty ? text + ", dirty" : text;
}

Listing list_runs(const Inventory& inventory, std::span<const Entry> entries) {
  std::map<size_t, std::pair<size_t, size_t>> counts;
  for (const Entry& entry : entries) {
    ++counts[entry.run].first;
    counts[entry.run].second += is_failure(entry) ? 1 : 0;
  }
  Table table({{"Run", Align::kRight},
               {"Commit"},
               {"Line"},
               {"Toolchain"},
               {"Machine"},
               {"Made"},
               {"Results", Align::kRight},
               {"Failed", Align::kRight}});
  Listing listing;
  for (const auto& [index, count] : counts) {
    const Run& run = inventory.runs[index];
    const auto [results, failures] = count;
    table.add_row({std::to_string(run.id),
                   history::short_hash(run.commit),
                   format_line(run),
                   run.toolchain,
                   run.machine,
                   format_day(run.time),
                   std::to_string(results),
                   {failures == 0 ? "" : std::to_string(failures), Style::kRed}});
    listing.json.push_back(json_of(run));
    listing.json.back().update({{"results", results}, {"failures", failures}});
  }
  listing.text = table.render();
  return listing;
}

Listing list_failures(const history::Store& store, const Inventory& inventory,
                      std::span<const Entry> entries) {
  Listing listing;
  for (const Entry& entry : entries) {
    if (!is_failure(entry)) continue;
    const Run& run = inventory.run_of(entry);
    const history::Result& result = entry.result;
    const std::string message = store.message(result.id);
    const std::string heading =
        fmt::format("{} ({}) at {}, run {}: {}", result.benchmark, run.toolchain,
                    history::short_hash(run.commit), run.id, name_of(result.status));
    listing.text +=
        (listing.text.empty() ? "" : "\n") + paint(printable(heading), Style::kBold) + "\n";
    if (message.empty()) listing.text += "  Its output stayed where it was run.\n";
    for (const std::string_view line : split_lines(message))
      listing.text += "  " + printable(line) + "\n";
    listing.json.push_back(json_of(run));
    listing.json.back().update({{"benchmark", result.benchmark},
                                {"status", name_of(result.status)},
                                {"message", message}});
  }
  if (listing.text.empty()) listing.text = "Nothing failed.\n";
  return listing;
}

Exit list(const Arguments& arguments) {
  const auto store = history::Store::open_read_only(arguments.text("--db"));
  const Inventory inventory = read_inventory(store);
  const std::vector<Entry> entries = chosen_entries(store, inventory, arguments);
  const std::string& what = arguments.text("WHAT");
  Listing listing;
  if (entries.empty()) {
    listing.text = "There are no such results.\n";
  } else if (what == "failures") {
    listing = list_failures(store, inventory, entries);
  } else {
    listing = what == "runs" ? list_runs(inventory, entries) : list_benchmarks(inventory, entries);
  }
  print(arguments.has("--json") ? analysis::text_of(listing.json) : listing.text);
  return Exit::kSuccess;
}

}  // namespace

Command history_list_command() {
  std::vector<Option> options = entry_options();
  options.insert(options.begin(), argument("WHAT", "What to list")
                                      .one_of({"benchmarks", "runs", "failures"})
                                      .by_default("benchmarks"));
  options.insert(options.end(), {db_option(), json_flag()});
  return {.name = "history list",
          .summary = "Show what the history holds",
          .details =
              "A failure is shown with the end of its output if it was run here. That output is "
              "kept beside the history, never in it.",
          .options = options,
          .examples = {{"dexlab history list", "Each benchmark, toolchain and machine"},
                       {"dexlab history list runs --machine laptop", "One machine's runs"},
                       {"dexlab history list failures --commit HEAD", "Why benchmarks failed"}},
          .run = list};
}

}  // namespace dexlab::cli
