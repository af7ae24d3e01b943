#include "tools/dexlab/render/history_entries.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <tuple>

#include "lab/analysis/metrics.h"
#include "lab/history/dates.h"
#include "lab/workflows/subject.h"
#include "support/error.h"
#include "tools/dexlab/render/table.h"
#include "tools/dexlab/units.h"

namespace dexlab::cli {

using history::Entry;
using history::Inventory;

namespace {

using Test = std::function<bool(const history::Run&, const history::Result&)>;

Test test_for(const history::Store& store, std::string_view option, const std::string& value) {
  if (option == "--run")
    return [value](auto& run, auto&) { return std::to_string(run.id) == value; };
  if (option == "--commit") {
    const std::optional<history::Commit> commit = workflows::find_stored_commit(store, value);
    return [hash = commit ? commit->hash : ""](auto& run, auto&) { return run.commit == hash; };
  }
  analysis::Selection selection;
  if (option == "--benchmark") selection.benchmarks = {value};
  if (option == "--toolchain") selection.toolchains = {value};
  if (option == "--machine") selection.machines = {value};
  return [selection](auto& run, auto& result) { return selection.includes(run, result); };
}

}  // namespace

std::vector<Option> entry_options() {
  return {option("--benchmark", "PATTERN", "Only these benchmarks; * is a wildcard").repeated(),
          option("--toolchain", "PATTERN", "Only these toolchains").repeated(),
          option("--machine", "PATTERN", "Only these machines").repeated(),
          option("--commit", "COMMIT", "Only these commits").repeated(),
          option("--run", "N", "Only these runs, as 'dexlab history list runs' numbers them")
              .repeated()};
}

std::vector<Entry> chosen_entries(const history::Store& store, const Inventory& inventory,
                                  const Arguments& arguments) {
  std::vector<bool> is_chosen(inventory.entries.size(), true);
  for (const Option& option : entry_options()) {
    if (!arguments.has(option.name)) continue;
    std::vector<bool> fits_any(is_chosen.size());
    for (const std::string& value : arguments.list(option.name)) {
      const Test fits = test_for(store, option.name, value);
      bool is_known = false;
      for (size_t i = 0; i < fits_any.size(); ++i) {
        const Entry& entry = inventory.entries[i];
        if (fits(inventory.run_of(entry), entry.result)) fits_any[i] = is_known = true;
      }
      if (!is_known) {
        fail("{} '{}' matches nothing in the history; see 'dexlab history list'", option.name,
             value);
      }
    }
    for (size_t i = 0; i < fits_any.size(); ++i) is_chosen[i] = is_chosen[i] && fits_any[i];
  }
  std::vector<Entry> chosen;
  for (size_t i = 0; i < is_chosen.size(); ++i) {
    if (is_chosen[i]) chosen.push_back(inventory.entries[i]);
  }
  return chosen;
}

bool is_failure(const Entry& entry) {
  const history::Status status = entry.result.status;
  return status != history::Status::kOk && status != history::Status::kUnsupported;
}

std::vector<Tally> tallies_of(const Inventory& inventory, std::span<const Entry> entries) {
  using Names = std::tuple<std::string, std::string, std::string>;
  std::map<Names, std::pair<Tally, std::set<std::string_view>>> by_names;
  for (const Entry& entry : entries) {
    const history::Run& run = inventory.run_of(entry);
    auto& [tally, commits] = by_names[{entry.result.benchmark, run.toolchain, run.machine}];
    ++tally.results;
    tally.failures += is_failure(entry) ? 1 : 0;
    tally.commits += commits.insert(run.commit).second ? 1 : 0;
    tally.first_time = std::min(tally.first_time, run.time);
    tally.last_time = std::max(tally.last_time, run.time);
  }
  std::vector<Tally> tallies;
  for (const auto& [names, counted] : by_names) {
    Tally& tally = tallies.emplace_back(counted.first);
    std::tie(tally.benchmark, tally.toolchain, tally.machine) = names;
  }
  return tallies;
}

std::string tally_table(std::span<const Tally> tallies, size_t indent) {
  Table table({{"Benchmark"},
               {"Toolchain"},
               {"Machine"},
               {"Commits", Align::kRight},
               {"Results", Align::kRight},
               {"Failed", Align::kRight},
               {"First"},
               {"Last"}});
  for (const Tally& tally : tallies) {
    table.add_row({tally.benchmark,
                   tally.toolchain,
                   tally.machine,
                   std::to_string(tally.commits),
                   std::to_string(tally.results),
                   {tally.failures == 0 ? "" : std::to_string(tally.failures), Style::kRed},
                   format_day(tally.first_time),
                   format_day(tally.last_time)});
  }
  return table.render(indent);
}

std::string format_entries(const Inventory& inventory, std::span<const Entry> entries) {
  std::set<std::string_view> commits;
  for (const Entry& entry : entries) commits.insert(inventory.run_of(entry).commit);
  return fmt::format("{} of {}", format_quantity(entries.size(), "result"),
                     format_quantity(commits.size(), "commit"));
}

std::string format_day(int64_t time) {
  const std::string date = history::format_date(time);
  return date.substr(0, date.find('T'));
}

}  // namespace dexlab::cli
