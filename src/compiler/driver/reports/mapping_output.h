// The mapping of an output, in R8's format. Lines keep their numbers and classes their names, so
// it says only which methods desugaring moved or made, on top of what the inputs' own mapping says.
#pragma once

#include <map>

#include "compiler/driver/compilation.h"

namespace dexlab::compiler {

constexpr std::string_view kMappingVersion = "2.2";
constexpr std::string_view kPartitionMetadata = "METADATA";

struct MappedClass {
  std::string original_name;
  /// Those after the class's own line, without their ends.
  std::vector<std::string> lines;

  std::string text(std::string_view name) const;
};

struct OutputMapping {
  /// The SHA-256 of the body, by which the output's marker names its mapping.
  std::string id;
  std::string header;
  /// By the name in the output.
  std::map<std::string, MappedClass> classes;

  std::string body() const;
};

OutputMapping map_output(Compilation& compilation);

/// R8's partitioned form, from which a trace can be restored without reading all of the mapping.
ByteBuffer partition(const OutputMapping& mapping);

/// The parts of a line such as "    1:5:void a.B.f(int):10:14 -> g".
struct MappedMethodLine {
  /// Nothing for any other kind of line.
  static std::optional<MappedMethodLine> parse(std::string_view line);

  /// Up to the original name.
  std::string_view before;
  /// Empty unless that name is qualified.
  std::string_view holder;
  /// From the original name to the arrow.
  std::string_view method;
  std::string_view new_name;
  /// Both are 0 if the line has no range.
  uint32_t first_line = 0;
  uint32_t last_line = 0;
};

}  // namespace dexlab::compiler
