// The breakdowns of a whole app, whose rows have three sizes each.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace dexlab::size {

enum class Measure : uint8_t { kStored, kUncompressed, kDownload };
inline constexpr std::array<std::string_view, 3> kMeasureNames{"stored", "uncompressed",
                                                               "download"};

struct Sizes {
  int64_t stored = 0;
  int64_t uncompressed = 0;
  /// An estimate.
  int64_t download = 0;

  int64_t operator[](Measure measure) const {
    if (measure == Measure::kStored) return stored;
    return measure == Measure::kUncompressed ? uncompressed : download;
  }
  void add(const Sizes& other) {
    stored += other.stored;
    uncompressed += other.uncompressed;
    download += other.download;
  }
  bool operator==(const Sizes&) const = default;
};

enum class AppLevel : uint8_t {
  kContent,
  kFolder,
  kEntry,
  kDependency,
  kOwner,
  kResourceType,
  kResource,
  kConfiguration,
  kAbi,
  kElfSection,
};
inline constexpr std::array<std::string_view, 10> kAppLevelNames{
    "content",       "folder",   "entry",         "dependency", "owner",
    "resource-type", "resource", "configuration", "abi",        "elf-section"};

constexpr std::string_view name_of(Measure measure) {
  return kMeasureNames[static_cast<size_t>(measure)];
}
constexpr std::string_view name_of(AppLevel level) {
  return kAppLevelNames[static_cast<size_t>(level)];
}
std::optional<Measure> measure_named(std::string_view name);
std::optional<AppLevel> app_level_named(std::string_view name);

/// Whether each row is made of whole entries. If not, its stored and download bytes are shares.
constexpr bool has_whole_entries(AppLevel level) {
  return level <= AppLevel::kEntry || level == AppLevel::kAbi;
}
/// Whether the code's bytes go to its rows by the names of the classes.
constexpr bool is_by_class(AppLevel level) {
  return level == AppLevel::kDependency || level == AppLevel::kOwner;
}

/// The measure that is exact, and that moves only if the row itself changes.
constexpr Measure usual_measure(AppLevel level) {
  return has_whole_entries(level) ? Measure::kStored : Measure::kUncompressed;
}

struct Part {
  std::string name;
  Sizes sizes;

  void add(const Part& other) { sizes.add(other.sizes); }
  bool operator==(const Part&) const = default;
};

Sizes sum_of(std::span<const Part> parts);

/// Divides `whole` in proportion to the weights, with nothing left over. The last share takes it
/// all if they are all 0.
std::vector<int64_t> apportion(int64_t whole, std::span<const int64_t> weights);

/// Whether a pattern names a row, or something that the row lies in: "assets" covers "assets/a/b".
/// `separators` end such a container's name. A pattern may have a shell's wildcards.
bool covers(const std::string& pattern, const std::string& name, std::string_view separators);
/// Those of a level's names.
std::string_view separators_of(AppLevel level);

}  // namespace dexlab::size
