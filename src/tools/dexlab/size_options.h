// What the command lines of `segments`, `size` and `diff` have in common.
#pragma once

#include "lab/size/breakdown.h"
#include "tools/dexlab/command.h"

namespace dexlab::cli {

/// --by, without a default.
Option level_option(std::string_view help);

/// Adds --depth, --filter, --fold-synthetics, --html, --csv and --json.
std::vector<Option> with_breakdown_options(std::vector<Option> options);

size::Selection selection_from(const Arguments& arguments, std::span<const size::Level> levels);

/// --top; tables have a default, but data is whole unless the option is given. 0 stands for all.
size_t top_from(const Arguments& arguments, std::string_view format);

/// Prints the profile's warnings.
size::Profile profile_from(const Arguments& arguments, std::span<const std::string> paths,
                           std::string_view mapping_option, size::Level finest_level);

}  // namespace dexlab::cli
