#pragma once

#include "compiler/shrink/optimize/world.h"

namespace dexlab::shrink {

/// Makes one method for each common way of joining values into a string, or into the message of a
/// new exception, and calls that. The world's methods are then out of date.
void outline_strings(World& world);

}  // namespace dexlab::shrink
