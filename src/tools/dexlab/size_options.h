// What the command lines of `segments`, `size` and `diff` have in common.
#pragma once

#include "lab/size/breakdown.h"
#include "tools/dexlab/command.h"

namespace dexlab::cli {

/// --by, without a default.
Option level_option(std::string_view help);
Option device_option();

/// Adds --bytes, --depth, --filter, --fold-synthetics, --jars, --owners, --device, --html, --csv
/// and --json.
std::vector<Option> with_breakdown_options(std::vector<Option> options);

/// The levels of the code and of the whole app, each in its own order.
struct Levels {
  std::vector<size::Level> code;
  std::vector<size::AppLevel> app;
};

Levels levels_named(std::span<const std::string> names);

size::Selection selection_from(const Arguments& arguments, const Levels& levels);
size::Device device_from(const Arguments& arguments);
/// --bytes, if given.
std::optional<size::Measure> measure_from(const Arguments& arguments);

/// --top; tables have a default, but data is whole unless the option is given. 0 stands for all.
size_t top_from(const Arguments& arguments, std::string_view format);

/// What to read so that those levels can be shown, and with --html those of the page.
size::ProfileOptions profile_options_from(const Arguments& arguments, Levels levels);

/// Prints the profile's warnings.
size::Profile read_and_warn(std::span<const std::string> paths,
                            const size::ProfileOptions& options);

}  // namespace dexlab::cli
