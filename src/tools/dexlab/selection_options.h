// The options that detect, check, explain and bisect share.
#pragma once

#include <vector>

#include "lab/analysis/metrics.h"
#include "tools/dexlab/command.h"

namespace dexlab::cli {

/// `own`, then --benchmark, --metric, --toolchain, --machine, --db and --json.
std::vector<Option> with_selection_options(std::vector<Option> own);

/// A pattern that matches nothing in `series` is an error that lists what there is.
analysis::Selection selection_of(const Arguments& arguments,
                                 std::span<const history::Series> series);

/// The same for a command without --metric.
analysis::Selection result_selection_of(const Arguments& arguments,
                                        std::span<const history::Series> series);

Option floor_option();
/// As a fraction.
double floor_of(const Arguments& arguments);

}  // namespace dexlab::cli
