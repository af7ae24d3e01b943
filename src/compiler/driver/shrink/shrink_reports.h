// The reports that only shrinking has, and those that rules ask for with a -print option.
#pragma once

#include "compiler/driver/compilation.h"
#include "support/files/files.h"

namespace dexlab::compiler {

/// Fills Reports::configuration and Reports::keep_report, where they are wanted.
void make_shrink_reports(Compilation& compilation);

/// Adds each report whose destination is a file, unless it may not replace what is there, and
/// prints those that go to the standard output.
void stage_shrink_reports(const Compilation& compilation, StagedFiles& staged);

/// The path of every output that the options name.
std::vector<std::string> output_paths(const Options& options);

}  // namespace dexlab::compiler
