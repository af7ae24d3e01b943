// R8 and D8 add a parallel loop's elapsed time to the sum of its tasks. The history keeps what they
// report, so that old and new runs agree, and the excess is taken out when a tree is read.
#pragma once

#include "lab/history/model.h"

namespace dexlab::analysis {

/// The tree with only the tasks' time in each loop. Other programs' trees are returned as they are.
history::Phase with_true_loop_times(history::Phase root);

}  // namespace dexlab::analysis
