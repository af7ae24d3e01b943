// JSON, for this folder's .cc files only.
#pragma once

#include <nlohmann/json.hpp>

#include "support/json_text.h"

namespace dexlab::server {

using Json = nlohmann::json;

}  // namespace dexlab::server
