// The files in which users name classes. Both give descriptors in modified UTF-8, in file order.
#pragma once

#include <string>
#include <vector>

namespace dexlab::compiler {

/// Lines such as "a/b/C.class".
std::vector<std::string> read_main_dex_list(const std::string& path);

/// ART's human-readable profile: lines such as "La/b/C;" and "HSPLa/b/C;->f(I)V".
std::vector<std::string> read_startup_profile(const std::string& path);

}  // namespace dexlab::compiler
