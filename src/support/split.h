#pragma once

#include <string>
#include <vector>

namespace dexlab {

/// Empty parts are kept, except that a last separator only ends the part before it.
std::vector<std::string> split(const std::string& text, char separator);

}  // namespace dexlab
