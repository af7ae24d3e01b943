// The mapping of an output, in R8's format.
#pragma once

#include "compiler/driver/compilation.h"

namespace dexlab::compiler {

constexpr std::string_view kMappingVersion = "2.2";
constexpr std::string_view kPartitionMetadata = "METADATA";

/// The text lasts for the compilation.
struct MappedClass {
  /// The name in the output.
  std::string_view name;
  /// From the class's own line to the end of its last member's.
  std::string_view text;
};

struct OutputMapping {
  /// Hashes the classes. `id_template` may hold %MAP_HASH; the id is the hash if it is absent.
  OutputMapping(std::vector<MappedClass> mapped, std::string_view compiler, int min_api,
                const std::optional<std::string>& id_template = std::nullopt);

  std::string text() const;

  std::vector<MappedClass> classes;
  /// The SHA-256 of all but the header.
  std::string hash;
  /// The output's marker names its mapping by this.
  std::string id;
  std::string header;
};

/// For an output that is not shrunk. Lines keep their numbers and classes their names, so this says
/// only which methods desugaring moved or made, on top of what the inputs' own mapping says.
OutputMapping map_output(Compilation& compilation);

/// Fills the reports that are asked for, and `mapping_id`.
void report_mapping(Compilation& compilation, const OutputMapping& mapping);

/// R8's partitioned form, from which a trace can be restored without reading all of the mapping.
ByteBuffer partition(const OutputMapping& mapping);

/// With `value` in place of each `variable`, such as %MAP_ID.
std::string fill_template(std::string text, std::string_view variable, std::string_view value);

}  // namespace dexlab::compiler
