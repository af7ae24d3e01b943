// Takes out of the program what tracing did not find to be live.
#pragma once

#include "compiler/shrink/trace/trace.h"

namespace dexlab::shrink {

/// Removes classes, members and attributes, and closes the program.
void prune(Trace& trace);

}  // namespace dexlab::shrink
