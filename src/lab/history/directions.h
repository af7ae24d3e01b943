// Which way a series is better. It starts with the direction of its first result.
#pragma once

#include "lab/history/store/store.h"

namespace dexlab::history {

/// Gives the series of each of the result's measurements this direction.
void set_directions(Store& store, const Run& run, const Result& result, Better better);

/// Gives a series the direction of `measurement`, unless it has a point at a later commit: what an
/// old commit says must not undo a correction.
void adopt_direction(Store& store, const Run& run, const std::string& benchmark,
                     const Measurement& measurement);

}  // namespace dexlab::history
