// Which classes can leave their packages.
#pragma once

#include "compiler/shrink/trace/trace.h"

namespace dexlab::shrink {

/// Parallel to the program's classes: the position of the first class of the same group, and
/// whether that group must stay where it is. A group's classes are of one package, and need to be.
struct PackageGroups {
  std::vector<uint32_t> leaders;
  std::vector<bool> stays;
};

PackageGroups find_package_groups(const Trace& trace);

}  // namespace dexlab::shrink
