#pragma once

#include "lab/bench/workloads/compiler.h"

namespace dexlab::bench {

/// Starts WarmDriver.java. `jvm` is the `java` program with its options; `flags` go before the
/// arguments of every call.
std::unique_ptr<Compiler> start_warm_jvm(Process jvm, const std::filesystem::path& jar,
                                         const std::string& main_class, Words flags,
                                         const CompilerOptions& options);

}  // namespace dexlab::bench
