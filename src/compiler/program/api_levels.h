// What Android releases can load.
#pragma once

namespace dexlab::compiler {

constexpr int kNativeMultidexApi = 21;
constexpr int kSharedCodeApi = 31;
constexpr int kContainerApi = 36;
/// From here on, names may have spaces.
constexpr int kVersion40Api = 30;

constexpr int dex_version_for(int min_api) {
  if (min_api < 24) return 35;
  if (min_api < 26) return 37;
  return min_api < 28 ? 38 : 39;
}

constexpr int first_api_with(int dex_version) {
  if (dex_version <= 36) return 1;
  if (dex_version == 37) return 24;
  if (dex_version == 38) return 26;
  return dex_version == 39 ? 28 : kVersion40Api;
}

}  // namespace dexlab::compiler
