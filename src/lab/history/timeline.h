// A machine's runs laid out as the columns of a chart, and what was measured in each. Read-only.
#pragma once

#include <map>
#include <set>
#include <span>

#include "lab/history/store/store.h"

namespace dexlab::history {

enum class SlotKind : uint8_t { kMain, kBranch, kTry, kDirty };

/// main, branch, try, dirty
std::string_view name_of(SlotKind kind);

/// The runs of one kind at one commit. Each measuring of a dirty checkout has a slot of its own,
/// since its changes may differ from the last one's.
struct Slot {
  int64_t id = 0;  ///< That of its first run.
  SlotKind kind = SlotKind::kMain;
  std::string branch;    ///< Of a kBranch.
  int64_t position = 0;  ///< Of its commit.
  std::vector<int64_t> runs;
  /// Counts the slots that are not aside. One that is has the index of its nearest measured
  /// ancestor, and follows it.
  size_t index = 0;
  bool aside = false;
  /// Other machines' runs of the commit, whose sizes hold here too. `runs` may then be empty.
  std::vector<int64_t> borrowed;
};

struct Timeline {
  int64_t id = 0;  ///< That of the machine's first run.
  std::string machine;
  std::string machine_details;
  /// The main line with all other runs aside or, if it has no runs, those in its place. Not empty.
  std::vector<Slot> slots;
  std::vector<Slot> releases;  ///< One for each measured commit that has a version.
  size_t newest = 0;           ///< The element of `slots` that holds the run made last.
};

/// For a machine, the other machines and toolchains whose runs on the main line it borrows.
using Loans = std::map<std::string, std::set<std::pair<std::string, std::string>>>;

/// The machine that was used last comes first.
std::vector<Timeline> read_timelines(const Store& store, const Loans& loans = {});

/// Differs whenever something in the history has changed.
std::string read_revision(const Store& store);

/// What the runs of a slot gave for one benchmark. The status is that of the newest.
struct SlotValues {
  struct Samples {
    std::vector<double> measured;
    std::vector<double> warmups;
  };

  int64_t slot_id = 0;
  Status status = Status::kOk;
  std::string message;
  bool nondeterministic = false;
  std::map<int64_t, Samples> series;  ///< By id. The newest run's samples come first.
};

/// Leaves out the slots that lack the benchmark.
std::vector<SlotValues> read_values(const Store& store, std::span<const Slot> slots,
                                    std::string_view benchmark, std::string_view toolchain);

/// How a result ended.
struct Outcome {
  int64_t result_id = 0;
  std::string benchmark;
  std::string toolchain;
  Status status = Status::kOk;
  bool nondeterministic = false;
};

/// Of the newest result of each benchmark and toolchain in a slot, sorted by those.
std::vector<Outcome> newest_outcomes(const Store& store, const Slot& slot);

/// Results whose classes have the same sizes share a breakdown.
std::optional<int64_t> breakdown_id(const Store& store, int64_t result_id);
/// The ids count from 1 to this.
int64_t last_breakdown_id(const Store& store);

}  // namespace dexlab::history
