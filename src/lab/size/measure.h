// Everything that a benchmark records about the size of its output, in one call.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "lab/size/app/app_profile.h"
#include "lab/size/items/segments.h"
#include "lab/size/row.h"

namespace dexlab::size {

struct OutputSizes {
  /// Uncompressed. If it is 0 there is no DEX, and only `app` and `warnings` are set.
  int64_t dex_bytes = 0;
  /// R8's 18 rows, then any others that are present. They sum to dex_bytes.
  std::vector<Segment> segments;
  /// R8's ins_code_size: 16-bit code units, with shared code counted for each of its methods.
  int64_t instruction_units = 0;
  /// The same, for the methods that are annotated @Composable.
  int64_t composable_units = 0;
  /// One row for each class and each kind of overhead, sorted by name. They sum to dex_bytes.
  /// Empty if the mapping is cut short or another build's, since the names would be wrong.
  std::vector<Row> classes;
  /// Of all the files. Without dependencies and owners if the names of the classes would be wrong.
  AppProfile app;
  /// Only if the outputs hold a manifest: the same, for the APKs that one device installs.
  std::optional<AppProfile> installed;
  std::vector<std::string> warnings;
};

struct OutputOptions {
  /// Unless empty, it restores the names of the classes.
  std::string mapping_path;
  /// What reports call each path.
  std::vector<std::string> names;
  std::vector<std::string> jars;
  std::string owners_path;
};

/// `paths` are files of any kind, and folders. Throws an Error on damaged DEX.
OutputSizes measure_outputs(std::span<const std::string> paths, const OutputOptions& options = {});

}  // namespace dexlab::size
