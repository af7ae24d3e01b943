#pragma once

#include <span>
#include <string>

#include "tools/dexlab/command.h"

namespace dexlab::cli {

/// The text of `dexlab --help`.
std::string overview(std::span<const Command> commands);

/// The text of `dexlab NAME --help`.
std::string help(const Command& command);

}  // namespace dexlab::cli
