#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dexlab {

/// The end of a message about an unknown word: "did you mean 'x'?" if a choice is close to it, or
/// else the nearest one and the others.
std::string suggest(std::string_view word, const std::vector<std::string>& choices);

}  // namespace dexlab
