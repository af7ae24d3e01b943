// dexlab-d8's arguments, which are D8's. They are parsed by hand: D8's forms, such as
// "--force-ea:a.b...", fit no library, and building a parser would outlast a small compile.
#pragma once

#include <dexlab/timing.h>

#include "compiler/driver/options.h"

namespace dexlab::compiler {

struct CommandLine {
  Options options;
  bool help = false;
  bool version = false;
  bool print_times = false;
  bool print_memory = false;
  timing::Thresholds thresholds;
};

/// Throws an Error that names an unknown or unsupported flag, a malformed value, or two flags that
/// set one option differently. Whether the options make sense together is the engine's to check.
CommandLine parse_command_line(std::span<const std::string> arguments);

std::string_view usage();

}  // namespace dexlab::compiler
