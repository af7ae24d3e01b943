// From the words of a command line to a command and its arguments.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "tools/dexlab/command.h"

namespace dexlab::cli {

/// Matches the words after a command's name to its options. Returns nothing if they ask for help.
std::optional<Arguments> parse_arguments(const Command& command,
                                         std::span<const std::string> words);

}  // namespace dexlab::cli
