// Whether a mapping is whole, and is that of the build. If not, it gives names that look right and
// are wrong.
#pragma once

#include <optional>
#include <string>

#include "formats/mapping/mapping.h"
#include "lab/size/build.h"

namespace dexlab::size {

/// What is wrong with the mapping, as a line for the user.
std::optional<std::string> find_mapping_fault(const Mapping& mapping, const Build& build);

}  // namespace dexlab::size
