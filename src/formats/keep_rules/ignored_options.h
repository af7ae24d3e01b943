// The options that R8 reads and then ignores. Most are ProGuard's.
#pragma once

#include "formats/keep_rules/scanner.h"

namespace dexlab::keep_rules {

enum class Ignored : uint8_t { kNo, kSilently, kWithWarning };

/// Skips the arguments, if the option of this name is one of them.
Ignored skip_ignored_option(std::string_view option, Scanner& scanner);

}  // namespace dexlab::keep_rules
