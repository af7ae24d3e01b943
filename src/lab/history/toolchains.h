#pragma once

#include <string_view>

namespace dexlab::history {

/// The toolchain names under which plain commands and yardsticks are stored.
inline constexpr std::string_view kCommandToolchain = "command";
inline constexpr std::string_view kYardstickToolchain = "yardstick";

}  // namespace dexlab::history
