// dexlab-r8's arguments, which are R8's: most of D8's, and those that concern shrinking.
#pragma once

#include "tools/d8/command_line.h"

namespace dexlab::compiler {

/// Throws as parse_command_line() does.
CommandLine parse_r8_command_line(std::span<const std::string> arguments);

std::string_view r8_usage();

}  // namespace dexlab::compiler
