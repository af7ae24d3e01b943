// A profile's bytes as one list of rows.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "lab/size/profile.h"

namespace dexlab::size {

enum class Level : uint8_t { kModule, kFile, kSection, kPackage, kClass, kMethod };
inline constexpr std::array<std::string_view, 6> kLevelNames{"module",  "file",  "section",
                                                             "package", "class", "method"};

constexpr std::string_view name_of(Level level) { return kLevelNames[static_cast<size_t>(level)]; }
/// `name` must be one of kLevelNames.
Level level_named(std::string_view name);

/// Whether the rows belong to classes, and so tell exclusive from shared bytes.
constexpr bool has_owners(Level level) { return level >= Level::kPackage; }
/// What a profile needs for that level.
Detail detail_for(Level level);

inline constexpr std::string_view kFilteredOut = "(filtered out)";

/// Whether the row is overhead or a sum of rows left out, rather than a part of the program.
bool is_remainder(std::string_view row_name);

struct Selection {
  /// Cuts the names of packages and folders to this many parts; 0 leaves them whole.
  size_t depth = 0;
  /// Rows whose whole name does not contain it are summed as kFilteredOut.
  std::string filter;
};

/// Sorted by name, with no name twice. The rows sum to Profile::total. A method is named
/// "a.b.C#f(int)".
std::vector<Row> breakdown(const Profile& profile, Level level, const Selection& selection = {});

/// Modules and loose DEX files are named after the input. Returns the files and modules of
/// `profile`, read from `path`, as if read from `other_path`, so that two builds' rows match.
Profile files_as_if_at(const Profile& profile, const std::string& path,
                       const std::string& other_path);

/// Rows of one size keep their order, and kFilteredOut is last. With a `count` other than 0, that
/// many rows are followed by the sum of the others, as "(N more)", and then by the overhead.
std::vector<Row> largest_first(std::vector<Row> rows, size_t count = 0);

}  // namespace dexlab::size
