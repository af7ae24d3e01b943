// Data resources in an output archive.
#pragma once

#include "compiler/driver/shrink/data_resources.h"
#include "formats/archive/zip_writer.h"

namespace dexlab::compiler {

/// Adds the resources, with the compressed bytes of their inputs where they are unchanged. Returns
/// the comment that the archive needs for is_shrunk_archive(); empty if there are none.
std::string add_resources(Compilation& compilation, std::span<const OutputResource> resources,
                          ZipWriter& zip);

/// Whether a shrinker wrote the archive, and nothing has been added to it: its resources are all as
/// dexlab-r8 left them, or it has DEX and otherwise only what R8 would make of these inputs.
bool is_shrunk_archive(const Compilation& compilation, const ZipReader& archive, Bytes bytes);

}  // namespace dexlab::compiler
