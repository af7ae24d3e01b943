// The libraries that a build says it contains, in META-INF and in a bundle's metadata.
#pragma once

#include <string>
#include <vector>

#include "lab/size/build.h"

namespace dexlab::size {

struct Artifact {
  /// Maven's; it may be unknown.
  std::string group;
  std::string name;
  std::string version;
};

/// What cannot be read is passed over.
std::vector<Artifact> read_recorded_versions(const ZipReader& archive);

/// The Java packages that an artifact most likely has, the main one first.
std::vector<std::string> packages_of(const Artifact& artifact);

}  // namespace dexlab::size
