// JSON, for this folder's .cc files only.
#pragma once

#include <nlohmann/json.hpp>

#include "lab/common/json_text.h"

namespace dexlab::server {

using Json = nlohmann::json;

}  // namespace dexlab::server
