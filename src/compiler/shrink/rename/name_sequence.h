// The short names that are handed out, in order.
#pragma once

#include <span>
#include <string>

namespace dexlab::shrink {

/// The words of the dictionary, and then a, b, ... z, a0, b0 and so on. Names that differ only in
/// case are kept for members, since tools unpack classes onto file systems that ignore case.
std::string short_name(size_t index, std::span<const std::string> dictionary, bool is_mixed_case);

}  // namespace dexlab::shrink
