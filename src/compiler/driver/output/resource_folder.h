// Data resources in an output directory. Their names are the inputs' to choose and they may hold
// anything, so a record in the directory tells them from the user's own files.
#pragma once

#include "compiler/driver/shrink/data_resources.h"
#include "support/files/files.h"

namespace dexlab::compiler {

constexpr std::string_view kResourceRecord = ".dexlab-resources";

/// Adds the resources and their record, and removes those of the last record that are not written
/// again, unless someone has changed them. Throws an Error if a name leads out of the directory,
/// or to a file that differs and is not in the record.
void stage_resources(Compilation& compilation, std::span<const OutputResource> resources,
                     StagedFiles& staged);

}  // namespace dexlab::compiler
