// An app's profile as one flat list, which is how the history stores it and the treemap gets it.
#pragma once

#include "lab/size/app/app_profile.h"

namespace dexlab::size {

/// The other levels are sums of these.
inline constexpr std::array kRecordedLevels{AppLevel::kEntry,         AppLevel::kDependency,
                                            AppLevel::kOwner,         AppLevel::kResource,
                                            AppLevel::kConfiguration, AppLevel::kElfSection};

struct PartRow {
  std::string_view level;
  std::string name;
  /// In the level's usual measure.
  int64_t bytes = 0;
};

/// The recorded levels, and then rows without bytes: "NAME VERSION" of each dependency at the level
/// "version", and the manifest's facts at "manifest".
std::vector<PartRow> part_rows(const AppProfile& app);

}  // namespace dexlab::size
