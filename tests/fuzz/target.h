// What every fuzz target defines. A target may refuse its input with an Error. Anything else that
// goes wrong is a fault: a crash, a failed assertion, another exception, or a broken promise.
#pragma once

#include <cstdio>
#include <cstdlib>

#include "support/bytes.h"
#include "support/error.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

namespace dexlab::fuzz {

/// Unlike an assertion, it holds in release builds too.
inline void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n", promise);
  std::abort();
}

}  // namespace dexlab::fuzz
