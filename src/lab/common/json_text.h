#pragma once

#include <string>

namespace dexlab {

/// The text of one of nlohmann's JSON values, on one line unless indented. Titles and class names
/// need not be valid UTF-8; such bytes become U+FFFD.
template <typename Json>
std::string json_text(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace dexlab
