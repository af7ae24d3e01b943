// The flags of D8 that dexlab-d8 refuses, and those of R8 that dexlab-r8 refuses. The lab reads
// them too, to tell unsupported from failed.
#pragma once

#include <string_view>

namespace dexlab::flags {

struct UnsupportedFlag {
  std::string_view flag;
  std::string_view feature;
};

/// Null for any other flag.
const UnsupportedFlag* find_unsupported_flag(std::string_view flag);
const UnsupportedFlag* find_unsupported_r8_flag(std::string_view flag);

}  // namespace dexlab::flags
