#include "lab/size/markers.h"

#include <nlohmann/json.hpp>
#include <optional>

#include "formats/dex/model/mutf8.h"

namespace dexlab::size {
namespace {

/// Real markers take a few hundred bytes; this keeps other strings from the JSON parser.
constexpr size_t kMaxLength = 4096;

std::optional<Marker> parse_marker(std::string_view string) {
  const size_t brace = string.find('{');
  if (brace == std::string_view::npos || string.size() > kMaxLength) return std::nullopt;
  // "~~~{...}" holds the checksums of classes.
  const std::string_view tool = string.substr(kMarkerPrefix.size(), brace - kMarkerPrefix.size());
  if (tool.empty() || tool.starts_with('~')) return std::nullopt;
  const auto json = nlohmann::json::parse(string.substr(brace), nullptr, false);
  if (!json.is_object()) return std::nullopt;
  const auto text = [&](const char* key) {
    const auto value = json.find(key);
    return value != json.end() && value->is_string() ? value->get<std::string>() : std::string();
  };
  const auto min_api = json.find("min-api");
  return Marker{
      .text = dex::mutf8_to_utf8(string),
      .tool = dex::mutf8_to_utf8(tool),
      .version = text("version"),
      .mode = text("compilation-mode"),
      .min_api = min_api != json.end() && min_api->is_number_integer() ? min_api->get<int>() : 0,
      .map_id = text("pg-map-id")};
}

}  // namespace

std::vector<Marker> read_markers(const dex::DexFile& file) {
  const std::span<const uint32_t> ids = file.string_ids();
  const auto string_of = [&](const uint32_t& id) { return file.string(&id - ids.data()); };
  std::vector<Marker> markers;
  for (auto id = std::ranges::lower_bound(ids, kMarkerPrefix, dex::mutf8_less, string_of);
       id != ids.end() && string_of(*id).starts_with(kMarkerPrefix); ++id) {
    if (auto marker = parse_marker(string_of(*id))) markers.push_back(std::move(*marker));
  }
  return markers;
}

}  // namespace dexlab::size
