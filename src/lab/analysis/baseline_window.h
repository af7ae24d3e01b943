#pragma once

#include <cstddef>

namespace dexlab::analysis {

/// How many points of the main line a result is judged against.
inline constexpr size_t kBaselinePoints = 40;

}  // namespace dexlab::analysis
