#pragma once

#include "lab/bench/process/process.h"

namespace dexlab::bench {

/// The text of a suite that runs as it is, to be saved in `folder`. It benchmarks `inputs` (jars,
/// class folders, APKs, DEX files, compiler dumps) or, without any, a jar found on this machine.
std::string starter_suite(std::vector<std::filesystem::path> inputs,
                          const std::filesystem::path& folder);

}  // namespace dexlab::bench
