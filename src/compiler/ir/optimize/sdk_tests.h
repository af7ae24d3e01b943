#pragma once

#include "compiler/ir/function.h"

namespace dexlab::ir {

/// Decides the comparisons of Build.VERSION.SDK_INT with a constant that come out the same on every
/// device from the minimum API level on.
void fold_sdk_tests(Function& function);

}  // namespace dexlab::ir
