#include "history/dates.h"

#include <array>
#include <charconv>
#include <ctime>

#include "support/text.h"

namespace dexlab::history {

namespace {

/// What may follow the time: a fraction of a second, then a zone. Returns the zone's offset.
std::optional<int64_t> parse_zone(std::string_view rest) {
  if (rest.starts_with('.') || rest.starts_with(',')) {
    rest.remove_prefix(std::min(rest.find_first_not_of("0123456789", 1), rest.size()));
  }
  const std::string zone(trim(rest));
  if (zone.empty() || zone == "UTC" || zone == "GMT") return 0;
  std::tm parts{};
  const char* end = strptime(zone.c_str(), "%z", &parts);
  return end != nullptr && *end == '\0' ? std::optional(parts.tm_gmtoff) : std::nullopt;
}

}  // namespace

std::string format_date(int64_t time) {
  std::tm parts{};
  const std::time_t seconds = time;
  gmtime_r(&seconds, &parts);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%FT%TZ", &parts)};
}

std::optional<int64_t> parse_date(std::string_view text) {
  // From 1973 on, in seconds and in milliseconds. A smaller number is no timestamp.
  constexpr int64_t kFirstSeconds = 100'000'000;
  constexpr int64_t kFirstMilliseconds = 1000 * kFirstSeconds;
  int64_t number = 0;
  const auto [stop, error] = std::from_chars(text.begin(), text.end(), number);
  if (error == std::errc() && stop == text.end()) {
    if (number < kFirstSeconds) return std::nullopt;
    return number < kFirstMilliseconds ? number : number / 1000;
  }

  const std::string terminated(text);
  for (const char* format : {"%FT%T", "%F %T", "%FT%R", "%F %R", "%F", "%Y/%m/%d %T", "%Y/%m/%d %R",
                             "%Y/%m/%d", "%a %b %d %T %Y", "%a, %d %b %Y %T"}) {
    std::tm parts{};
    const char* rest = strptime(terminated.c_str(), format, &parts);
    if (rest == nullptr || parts.tm_year < 70) continue;
    if (const std::optional<int64_t> offset = parse_zone(rest)) return timegm(&parts) - *offset;
  }
  return std::nullopt;
}

}  // namespace dexlab::history
