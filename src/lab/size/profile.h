// Where the bytes of one build go, by name. It borrows nothing, so it outlives the files.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "lab/size/app/app_profile.h"
#include "lab/size/build.h"
#include "lab/size/items/segments.h"
#include "lab/size/markers.h"
#include "lab/size/row.h"

namespace dexlab::size {

/// The member that stands for a class's definition, fields, static values and annotations.
inline constexpr std::string_view kRestOfClass = "(class and fields)";

/// How many methods, fields or types one DEX file can refer to.
inline constexpr int64_t kReferenceLimit = 65536;

struct ClassProfile {
  Row row;
  /// Its methods and kRestOfClass, sorted by name; they sum to `row`. Empty unless asked for.
  std::vector<Row> members;
};

/// A DEX file, or one section of a container.
struct DexSummary {
  std::string name;
  std::string module;
  int version = 0;
  int64_t bytes = 0;
  int64_t classes = 0;
  int64_t methods = 0;
  int64_t fields = 0;
  int64_t types = 0;
  std::vector<Marker> markers;
};

struct Profile {
  /// The uncompressed bytes of the app's DEX files or, if it has `jars`, of its class files.
  int64_t total = 0;
  /// Sorted by name. With `overhead`, they sum to `total`.
  std::vector<ClassProfile> classes;
  std::vector<Row> overhead;
  std::vector<Segment> segments;
  std::vector<DexSummary> files;
  /// DEX that is not the app's code, and not in `total`.
  std::vector<DexSummary> other_files;
  /// In place of `files`, for a build whose code is class files. They count definitions.
  std::vector<DexSummary> jars;
  std::vector<Module> modules;
  /// Everything that the build holds, if that was asked for.
  std::optional<AppProfile> app;
  bool has_archive = false;
  int64_t instruction_units = 0;
  int64_t composable_units = 0;
  /// Where the names were restored from, if anywhere.
  std::string mapping;
  /// What is wrong with the mapping.
  std::vector<std::string> warnings;
  /// Names were restored from a mapping that is cut short or another build's.
  bool has_wrong_names = false;

  /// Over all modules.
  ContentSize content(Content kind) const;
  /// Whether R8 wrote a mapping for this build that was not given.
  bool lacks_mapping() const;
  /// Whichever of `files` and `jars` holds the code.
  const std::vector<DexSummary>& code_files() const { return jars.empty() ? files : jars; }
};

enum class Detail : uint8_t { kFiles, kClasses, kMethods };

struct ProfileOptions {
  Detail detail = Detail::kMethods;
  /// When empty, a bundle's own mapping is used.
  std::string mapping_path;
  /// Counts each compiler-made class as part of the class that it came from.
  bool fold_synthetics = false;
  Build::Expect expect = Build::Expect::kApp;
  Device device;
  /// What reports call each path, if not by the path.
  std::vector<std::string> names;
  /// Without it, only a build with an archive gets the cheap levels of its `app`.
  std::optional<AppOptions> app;
};

Profile read_profile(std::span<const std::string> paths, const ProfileOptions& options = {});

}  // namespace dexlab::size
