// Everything that a benchmark records about the size of its output, in one call.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "lab/size/items/segments.h"
#include "lab/size/row.h"

namespace dexlab::size {

struct OutputSizes {
  /// Uncompressed. If it is 0 there is no DEX, and the rest is empty.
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
  std::vector<std::string> warnings;
};

/// `paths` are DEX files, archives and folders; files of other kinds are ignored. `mapping_path`,
/// unless empty, restores the names of the classes. Throws an Error on damaged DEX.
OutputSizes measure_outputs(std::span<const std::string> paths,
                            const std::string& mapping_path = {});

}  // namespace dexlab::size
