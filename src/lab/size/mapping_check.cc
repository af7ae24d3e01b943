#include "lab/size/mapping_check.h"

#include <fmt/core.h>

#include <algorithm>

#include "formats/dex/model/descriptors.h"
#include "lab/size/markers.h"

namespace dexlab::size {
namespace {

std::optional<std::string> compare_ids(const Mapping& mapping, const Build& build) {
  if (mapping.ids().empty()) return std::nullopt;
  std::string other_id;
  bool has_marker = false;
  for (const DexEntry& file : build.code()) {
    for (const dex::DexFile& section : file.sections) {
      for (const Marker& marker : read_markers(section)) {
        if (std::ranges::count(mapping.ids(), marker.map_id) > 0) return std::nullopt;
        if (!marker.map_id.empty()) other_id = marker.map_id;
        has_marker = true;
      }
    }
  }
  if (!has_marker) return std::nullopt;
  if (other_id.empty()) return "it is another build's mapping: this DEX was written without one";
  return fmt::format("it is another build's mapping: its id is {:.12}, and the DEX's is {:.12}",
                     mapping.ids().front(), other_id);
}

/// Shrinkers hand out the names a, b, ..., aa, a0, and list every class that they renamed.
std::optional<std::string> find_unlisted_class(const Mapping& mapping, const Build& build) {
  for (const DexEntry& file : build.code()) {
    for (const dex::DexFile& section : file.sections) {
      for (const dex::ClassDefItem& definition : section.class_defs()) {
        const std::string name = dex::java_name(section.descriptor(definition.class_index));
        const std::string_view simple = std::string_view(name).substr(name.rfind('.') + 1);
        const bool is_short = !simple.empty() && simple.size() <= 2;
        if (is_short && simple[0] >= 'a' && simple[0] <= 'z' && mapping.find(name) == nullptr) {
          return fmt::format("it lacks the class {}, so it is cut short or another build's", name);
        }
      }
    }
  }
  return std::nullopt;
}

std::optional<std::string> find_cause(const Mapping& mapping, const Build& build) {
  if (mapping.empty()) return "it lists no class";
  if (auto cause = compare_ids(mapping, build)) return cause;
  const std::optional<bool> is_whole = mapping.matches_its_hash();
  if (!is_whole) return find_unlisted_class(mapping, build);
  if (*is_whole) return std::nullopt;
  return "it is cut short or was edited: its text does not match its pg_map_hash";
}

}  // namespace

std::optional<std::string> find_mapping_fault(const Mapping& mapping, const Build& build) {
  const std::optional<std::string> cause = find_cause(mapping, build);
  return cause ? std::optional(fmt::format("{}: {}", mapping.origin(), *cause)) : std::nullopt;
}

}  // namespace dexlab::size
