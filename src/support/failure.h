#pragma once

#include <exception>

namespace dexlab {

/// what(), but in words where the standard library has only a name or a code. Allocates nothing.
const char* describe_failure(const std::exception& failure);

}  // namespace dexlab
