// One request of dexlab.jar: from its fields to the engine's options, and from the result back.
#pragma once

#include <atomic>

#include "compiler/driver/engine.h"
#include "tools/jvm/frames.h"

namespace dexlab::jvm {

/// Sends the answer to `replies`, whether the compilation succeeds, fails or is cancelled.
void answer(const Frame& request, compiler::Engine& engine, const std::atomic<bool>& cancelled,
            std::FILE* replies);

}  // namespace dexlab::jvm
