#pragma once

#include "compiler/shrink/outcome.h"

namespace dexlab::ir {
struct Function;
}

namespace dexlab::shrink {

/// A line table has one number for each place, and inlined code needs a chain of them. If the
/// function has such code, this gives it lines as MethodOrigin::positions describes, and returns
/// those.
std::vector<SourcePosition> number_positions(ir::Function& function);

}  // namespace dexlab::shrink
