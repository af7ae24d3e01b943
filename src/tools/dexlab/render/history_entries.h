// Choosing and summing up the results of a history, for the `dexlab history` commands.
#pragma once

#include "lab/history/store/upkeep.h"
#include "tools/dexlab/command.h"

namespace dexlab::cli {

/// --benchmark, --toolchain, --machine, --commit and --run.
std::vector<Option> entry_options();

/// The entries that fit all of those options. A value that fits nothing at all is an error.
std::vector<history::Entry> chosen_entries(const history::Store& store,
                                           const history::Inventory& inventory,
                                           const Arguments& arguments);

/// The results of one benchmark, toolchain and machine.
struct Tally {
  std::string benchmark;
  std::string toolchain;
  std::string machine;
  size_t results = 0;
  size_t failures = 0;
  size_t commits = 0;
  int64_t first_time = INT64_MAX;
  int64_t last_time = 0;
};

bool is_failure(const history::Entry& entry);
std::vector<Tally> tallies_of(const history::Inventory& inventory,
                              std::span<const history::Entry> entries);
std::string tally_table(std::span<const Tally> tallies, size_t indent = 0);
/// "12 results of 3 commits"
std::string format_entries(const history::Inventory& inventory,
                           std::span<const history::Entry> entries);
/// "2024-06-06"
std::string format_day(int64_t time);

}  // namespace dexlab::cli
