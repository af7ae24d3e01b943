#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace dexlab::history {

/// Unix seconds as "2024-06-06T11:07:44Z".
std::string format_date(int64_t time);

/// How to read 01/02/2024.
enum class DayOrder : uint8_t { kUnknown, kDayFirst, kMonthFirst };

/// Reads ISO 8601, the forms of git, `date`, mail and JavaScript, dates with English month names,
/// 30.06.2024, and Unix seconds or milliseconds. Without a zone it is UTC. With an unknown order,
/// a date like 01/02/2024 is read only if it has a single meaning.
std::optional<int64_t> parse_date(std::string_view text, DayOrder order = DayOrder::kUnknown);

}  // namespace dexlab::history
