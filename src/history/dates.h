#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace dexlab::history {

/// Unix seconds as "2024-06-06T11:07:44Z".
std::string format_date(int64_t time);

/// Reads ISO 8601 (also with a space or slashes), git's "Thu Jun 06 13:07:44 2024 +0200", and Unix
/// seconds or milliseconds. Without a zone it is UTC. Forms like 01/02/2024 are ambiguous: refused.
std::optional<int64_t> parse_date(std::string_view text);

}  // namespace dexlab::history
