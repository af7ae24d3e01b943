// Giving a benchmark, toolchain or machine another name throughout a history.
#pragma once

#include "lab/history/store/upkeep.h"

namespace dexlab::history {

enum class NameKind : uint8_t { kBenchmark, kToolchain, kMachine };

struct Renaming {
  NameKind kind = NameKind::kBenchmark;
  std::string from;
  std::string to;
};

struct RenamingPlan {
  std::vector<Entry> entries;
  /// The series that join one which has the new name already. They cannot be parted again.
  size_t merged_series = 0;
};

/// A benchmark takes its sub-benchmarks along: GuavaDex follows Guava. Throws if nothing has the
/// old name, or a run would get two results of one name.
RenamingPlan plan_renaming(const Store& store, const Inventory& inventory,
                           const Renaming& renaming);

/// Throws, changing nothing, where plan_renaming does.
void rename(Store& store, const Renaming& renaming);

}  // namespace dexlab::history
