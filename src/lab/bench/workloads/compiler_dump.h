#pragma once

#include "lab/bench/workloads/app.h"

namespace dexlab::bench {

/// Unpacks what R8 or D8 wrote with --dumpinputtofile into `scratch`, and turns its properties
/// into flags.
App read_compiler_dump(const std::string& path, const std::filesystem::path& scratch);

}  // namespace dexlab::bench
