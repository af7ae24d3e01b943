// Files that the build puts into the executable.
#pragma once

#include <string_view>

namespace dexlab::bench {

/// The program built from launcher/main.cc.
std::string_view launcher_image();

/// WarmDriver.java
std::string_view warm_driver_source();

}  // namespace dexlab::bench
