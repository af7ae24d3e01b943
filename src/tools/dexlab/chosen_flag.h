#pragma once

#include <initializer_list>

#include "tools/dexlab/command.h"

namespace dexlab::cli {

/// Which of the flags was given, or "". Giving two is an error.
std::string_view chosen_flag(const Arguments& arguments,
                             std::initializer_list<std::string_view> flags);

}  // namespace dexlab::cli
