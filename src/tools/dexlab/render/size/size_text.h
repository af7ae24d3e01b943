// The report of `dexlab size` for the terminal.
#pragma once

#include "lab/size/breakdown.h"

namespace dexlab::cli {

/// The title, and the app's sizes by kind of content and by module.
std::string summary_text(std::string_view name, const size::Profile& profile);

/// The DEX files, and the rows of one level of the code.
std::string code_text(const size::Profile& profile, size::Level level,
                      const std::vector<size::Row>& rows);

/// "Package"
std::string level_title(size::Level level);

/// A row's name for a table: a method's parameter types lose their packages.
std::string short_name(size::Level level, std::string_view name);

}  // namespace dexlab::cli
