// The report of `dexlab check`, for the terminal and for a pull request.
#pragma once

#include <string>

#include "lab/workflows/check.h"

namespace dexlab::cli {

std::string check_text(const workflows::CheckReport& report);
std::string check_markdown(const workflows::CheckReport& report);

}  // namespace dexlab::cli
