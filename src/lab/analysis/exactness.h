// Whether the same input always gives a series the same value. Every command asks here.
#pragma once

#include "lab/analysis/statistics.h"
#include "lab/history/store/store.h"

namespace dexlab::analysis {

bool is_constant(Samples samples);

/// By the series' name and unit or, where those do not tell, by its points, oldest first.
bool is_exact(const history::Series& series, std::span<const history::Point> earlier,
              const history::Point& latest);

/// The same, by its latest points in the history.
bool is_exact(const history::Store& store, const history::Series& series);

}  // namespace dexlab::analysis
