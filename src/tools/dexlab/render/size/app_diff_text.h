// The parts of `dexlab diff` that are about the whole app.
#pragma once

#include "tools/dexlab/render/size/grid.h"
#include "tools/dexlab/render/size/size_diff.h"

namespace dexlab::cli {

/// The manifest, if it changed, and each of the app's levels.
std::vector<TitledGrid> app_grids(const SizeDiff& diff);

/// "3 added, 12 grown"
std::string describe_tally(const size::Tally& tally, std::string_view unchanged = "");

/// The same for a level of the app, at which a row can change although its bytes do not.
std::string describe_tally(const size::Tally& tally, size::AppLevel level);

}  // namespace dexlab::cli
