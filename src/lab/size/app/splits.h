// Which APKs of a set one device installs.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/archive/zip_reader.h"
#include "lab/size/app/device.h"

namespace dexlab::size {

struct Candidate {
  const ZipReader* archive;
  /// Its path in its set or folder.
  std::string name;
};

/// For each candidate, whether it counts. An archive that is no alternative to another always does.
std::vector<bool> choose_splits(std::span<const Candidate> candidates, const Device& device);

}  // namespace dexlab::size
