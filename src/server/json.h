// JSON, for this folder's .cc files only.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace dexlab::server {

using Json = nlohmann::json;

/// Titles and class names need not be valid UTF-8; such bytes become U+FFFD.
inline std::string to_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace dexlab::server
