// history remove, rename and prune. Each says what it will change, and changes it only on consent.
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <iostream>

#include "lab/history/store/renaming.h"
#include "support/error.h"
#include "support/text.h"
#include "tools/dexlab/render/history_entries.h"
#include "tools/dexlab/terminal.h"
#include "tools/dexlab/units.h"

namespace dexlab::cli {
namespace {

using history::Entry;
using history::Inventory;
using history::Store;

std::vector<Option> with_consent_options(std::vector<Option> own) {
  own.insert(own.end(), {flag("--yes", "Do it without asking"),
                         flag("--dry-run", "Only say what would change"), db_option()});
  return own;
}

/// Without a terminal to ask on it is an error, so that no script takes the change for done.
bool has_consent(const Arguments& arguments) {
  if (arguments.has("--yes") && !arguments.has("--dry-run")) return true;
  if (!arguments.has("--dry-run")) {
    if (isatty(STDIN_FILENO) != 1) fail("nothing was changed; to go ahead, pass --yes");
    print_note("Go ahead? [y/N]");
    std::string line;
    std::getline(std::cin, line);
    const std::string_view answer = trim(line);
    if (answer == "y" || answer == "Y" || answer == "yes" || answer == "Yes") return true;
  }
  print("Nothing was changed.\n");
  return false;
}

void print_plan(std::string_view action, const Inventory& inventory,
                std::span<const Entry> entries) {
  if (entries.empty()) return;
  print(fmt::format("{} {}:\n{}\n", printable(action), format_entries(inventory, entries),
                    tally_table(tallies_of(inventory, entries), 2)));
}

Exit carry_out(const history::Removal& removal, const Inventory& inventory,
               const Arguments& arguments) {
  if (removal.whole.empty() && removal.details.empty()) {
    print("There is nothing to remove.\n");
    return Exit::kSuccess;
  }
  print_plan("This removes, for good,", inventory, removal.whole);
  print_plan("This removes, for good, the timing trees and class sizes of", inventory,
             removal.details);
  if (!has_consent(arguments)) return Exit::kSuccess;

  const std::filesystem::path path = arguments.text("--db");
  const auto size = [&] { return format_bytes(static_cast<double>(file_size(path))); };
  const std::string size_before = size();
  Store store = Store::open_existing(path);
  remove(store, inventory, removal);
  print(fmt::format("Removed. The history went from {} to {}.\n", size_before, size()));
  return Exit::kSuccess;
}

Exit remove_results(const Arguments& arguments) {
  if (std::ranges::none_of(entry_options(),
                           [&](const Option& one) { return arguments.has(one.name); })) {
    fail("say what to remove with --benchmark, --toolchain, --machine, --commit or --run");
  }
  const Store store = Store::open_read_only(arguments.text("--db"));
  const Inventory inventory = read_inventory(store);
  return carry_out({chosen_entries(store, inventory, arguments)}, inventory, arguments);
}

Exit prune(const Arguments& arguments) {
  constexpr int64_t kSecondsPerDay = 86'400;
  // With 0 days, what was run within this very second is old enough too.
  history::PruneRules rules = {.aside_before =
                                   std::time(nullptr) + 1 -
                                   (arguments.integer("--older-than") * kSecondsPerDay)};
  if (arguments.has("--keep")) rules.commits = arguments.integer("--keep", 1);
  if (arguments.has("--keep-details")) rules.detailed_commits = arguments.integer("--keep-details");
  const Store store = Store::open_read_only(arguments.text("--db"));
  const Inventory inventory = read_inventory(store);
  return carry_out(plan_pruning(store, inventory, rules), inventory, arguments);
}

Exit rename_throughout(const Arguments& arguments) {
  const std::string& kind = arguments.text("KIND");
  history::Renaming renaming = {.from = arguments.text("OLD"), .to = arguments.text("NEW")};
  if (kind == "toolchain") renaming.kind = history::NameKind::kToolchain;
  if (kind == "machine") renaming.kind = history::NameKind::kMachine;
  const Store reader = Store::open_read_only(arguments.text("--db"));
  const Inventory inventory = read_inventory(reader);
  const history::RenamingPlan plan = plan_renaming(reader, inventory, renaming);

  print_plan(fmt::format("This renames the {} '{}' to '{}' in", kind, renaming.from, renaming.to),
             inventory, plan.entries);
  if (plan.merged_series > 0) {
    print(fmt::format("{} series will be merged with those that '{}' has, for good.\n",
                      plan.merged_series, printable(renaming.to)));
  }
  if (!has_consent(arguments)) return Exit::kSuccess;
  Store store = Store::open_existing(reader.path());
  rename(store, renaming);
  print("Renamed.\n");
  return Exit::kSuccess;
}

}  // namespace

Command history_remove_command() {
  return {.name = "history remove",
          .summary = "Remove benchmarks, toolchains, machines, commits or runs",
          .details =
              "Removes the results that fit all the options given. It lists them and asks first.",
          .options = with_consent_options(entry_options()),
          .examples = {{"dexlab history remove --machine laptop", "All that one machine measured"},
                       {"dexlab history remove --run 42 --yes", "One bad run, without asking"}},
          .run = remove_results};
}

Command history_rename_command() {
  return {.name = "history rename",
          .summary = "Rename a benchmark, toolchain or machine",
          .details =
              "If the new name has results already, the series of both become one. It lists what "
              "it will rename and asks first.",
          .options = with_consent_options(
              {argument("KIND", "What to rename").one_of({"benchmark", "toolchain", "machine"}),
               argument("OLD", "Its name now"), argument("NEW", "Its new name")}),
          .examples = {{"dexlab history rename benchmark Shop ShopRelease",
                        "Keep a benchmark's past after renaming it in the suite"}},
          .run = rename_throughout};
}

Command history_prune_command() {
  return {.name = "history prune",
          .summary = "Remove old runs, and shrink the file",
          .details =
              "Removes old runs of branches, tries and dirty checkouts; the main line only if an "
              "option says so. Releases and commits with an accepted change are spared. It lists "
              "what it will remove and asks first.",
          .options = with_consent_options(
              {option("--older-than", "DAYS", "The age from which runs off the main line go")
                   .by_default("30"),
               option("--keep", "N", "Of the main line, keep each benchmark's newest N commits"),
               option("--keep-details", "N",
                      "Keep timing trees and class sizes only for the newest N")}),
          .examples = {{"dexlab history prune --dry-run", "What a month's tidying would remove"},
                       {"dexlab history prune --keep-details 200 --yes",
                        "Keep every chart, but explain only the last 200 commits"}},
          .run = prune};
}

}  // namespace dexlab::cli
