// A persistent worker, as Bazel's manual describes it. Every request gets exactly one response.
// Requests with an id run at once, and those without run in turn.
#pragma once

#include <atomic>
#include <functional>

#include "tools/bazel/worker/protocol.h"

namespace dexlab::bazel {

/// Is called from several threads. It may stop early once `cancelled` is set.
using Handler =
    std::function<WorkResponse(WorkRequest request, const std::atomic<bool>& cancelled)>;

/// Returns when the input has ended and every request has its response. If a response cannot be
/// written, nobody waits for the rest, so those are cancelled. Throws an Error for that, and for
/// input in which the next request cannot be found.
void serve(std::streambuf& input, std::streambuf& output, const Handler& handler);

}  // namespace dexlab::bazel
