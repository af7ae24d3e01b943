// Reads the Android SDK's api-versions.xml, which gives the API level that added each class and
// member of the platform.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/bytes.h"

namespace dexlab::program {

/// The SDK gives this level to what no release has yet.
constexpr int kUnreleasedLevel = 10000;
constexpr size_t kMaxApiVersionsSize = 64 << 20;

/// A minor level such as 36.1 counts as 37, the first level whose every device has it.
struct ApiEntry {
  /// "a/b/C" for a class, "f(I)V" for a method, and the bare name for a field.
  std::string name;
  int since = 1;
  /// Whether a later SDK dropped it.
  bool is_removed = false;
};

struct ApiClass : ApiEntry {
  /// There are several if the superclass changed between levels.
  std::vector<ApiEntry> superclasses;
  std::vector<ApiEntry> interfaces;
  /// Those that it inherits or overrides are not listed again.
  std::vector<ApiEntry> members;
};

/// Takes up to kMaxApiVersionsSize bytes. Throws an Error that begins with `name` if the file is
/// damaged or of another kind.
std::vector<ApiClass> parse_api_versions(Bytes xml, const std::string& name);

}  // namespace dexlab::program
