// What a benchmark wrote: its hash, its sizes, and what dex2oat makes of it.
#pragma once

#include <span>

#include "lab/bench/workloads/workload.h"

namespace dexlab::bench {

/// An output with this name is taken as the mapping of the DEX files beside it.
inline constexpr std::string_view kMappingName = "mapping.txt";

/// Of the names and bytes of every file in or under `outputs`.
std::string hash_outputs(std::span<const std::filesystem::path> outputs);

struct OutputSizes {
  std::vector<Reading> readings;
  std::vector<history::ClassSize> classes;
  std::vector<history::Part> parts;
  std::vector<std::string> warnings;
};

struct Sizing {
  /// It has no words if none is configured.
  Process dex2oat;
  /// What went into the output, and the owners file if there is one.
  Words jars;
  std::string owners;
};

OutputSizes size_outputs(const Observation& observation, const Sizing& sizing);

}  // namespace dexlab::bench
