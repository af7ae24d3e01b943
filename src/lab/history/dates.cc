#include "lab/history/dates.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <ctime>
#include <initializer_list>

#include "support/text.h"

namespace dexlab::history {

namespace {

constexpr int64_t kHour = 3600;

/// Abbreviations that several zones share, such as IST, are left out. CST is taken as American.
std::optional<int64_t> offset_of_zone(std::string_view name) {
  constexpr auto kHours = std::to_array<std::pair<std::string_view, int>>(
      {{"", 0},     {"UTC", 0},  {"GMT", 0},  {"WET", 0},   {"WEST", 1}, {"BST", 1},
       {"CET", 1},  {"CEST", 2}, {"EET", 2},  {"EEST", 3},  {"MSK", 3},  {"JST", 9},
       {"KST", 9},  {"EDT", -4}, {"EST", -5}, {"CDT", -5},  {"CST", -6}, {"MDT", -6},
       {"MST", -7}, {"PDT", -7}, {"PST", -8}, {"AEST", 10}, {"AEDT", 11}});
  for (const auto& [known, hours] : kHours) {
    if (name == known) return hours * kHour;
  }
  if (name.starts_with("GMT") || name.starts_with("UTC")) name.remove_prefix(3);
  // A name may follow the offset: "+0200 CEST", "+0200 (Summer Time)", "+02:00[Europe/Berlin]".
  const std::string offset(name.substr(0, name.find_first_of(" [")));
  std::tm parts{};
  const char* end = strptime(offset.c_str(), "%z", &parts);
  return end != nullptr && *end == '\0' ? std::optional(parts.tm_gmtoff) : std::nullopt;
}

std::string_view without_fraction(std::string_view rest) {
  if (!rest.starts_with('.') && !rest.starts_with(',')) return rest;
  return rest.substr(std::min(rest.find_first_not_of("0123456789", 1), rest.size()));
}

/// `rest` is what follows the day: perhaps a time, and then perhaps a zone.
std::optional<int64_t> add_time(const std::tm& day, const char* rest) {
  for (const char* format : {"", "T%T", "T%R", "T%H%M%S", "_%T", " %I:%M:%S %p", " %I:%M %p", " %T",
                             " %R", ", %I:%M:%S %p", ", %I:%M %p", ", %T", ", %R"}) {
    std::tm parts = day;
    const char* end = strptime(rest, format, &parts);
    if (end == nullptr || (*format == '\0' && *end != '\0')) continue;
    if (const auto offset = offset_of_zone(trim(without_fraction(end)))) {
      return timegm(&parts) - *offset;
    }
  }
  return std::nullopt;
}

std::optional<int64_t> parse_day_and_time(const std::string& text,
                                          std::initializer_list<const char*> day_formats) {
  for (const char* format : day_formats) {
    std::tm day{};
    const char* rest = strptime(text.c_str(), format, &day);
    if (rest == nullptr || day.tm_year < 70) continue;
    if (const std::optional<int64_t> time = add_time(day, rest)) return time;
  }
  return std::nullopt;
}

/// Git and `date` write the year after the time: "Thu Jun 6 13:07:44 CEST 2024".
std::optional<int64_t> parse_with_late_year(const std::string& text) {
  std::tm parts{};
  const char* rest = strptime(text.c_str(), "%a %b %d %T ", &parts);
  if (rest == nullptr) return std::nullopt;
  std::string zone;
  for (; *rest >= 'A' && *rest <= 'Z'; ++rest) zone += *rest;
  rest = strptime(rest, " %Y ", &parts);
  const std::optional<int64_t> offset =
      rest == nullptr || parts.tm_year < 70 ? std::nullopt : offset_of_zone(zone + rest);
  return offset ? std::optional(timegm(&parts) - *offset) : std::nullopt;
}

std::optional<int64_t> parse_timestamp(std::string_view text) {
  // From 1973 on, in seconds and in milliseconds. A smaller number is no timestamp.
  constexpr int64_t kFirstSeconds = 100'000'000;
  constexpr int64_t kFirstMilliseconds = 1000 * kFirstSeconds;
  int64_t number = 0;
  const auto [stop, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || number < kFirstSeconds) return std::nullopt;
  if (!offset_of_zone(trim(without_fraction({stop, text.end()})))) return std::nullopt;
  while (number >= kFirstMilliseconds) number /= 1000;
  return number;
}

}  // namespace

std::string format_date(int64_t time) {
  std::tm parts{};
  const std::time_t seconds = time;
  gmtime_r(&seconds, &parts);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%FT%TZ", &parts)};
}

std::optional<int64_t> parse_date(std::string_view text, DayOrder order) {
  const std::string whole(trim(text));
  const size_t digits = std::min(whole.find_first_not_of("0123456789"), whole.size());
  if (digits == 8) return parse_day_and_time(whole, {"%Y%m%d"});
  if (digits == 14 && whole.starts_with("20")) {
    return parse_date(whole.substr(0, 8) + 'T' + whole.substr(8));
  }
  if (digits > 4) return parse_timestamp(whole);
  if (const auto time = parse_with_late_year(whole)) return time;
  if (const auto time = parse_day_and_time(
          whole, {"%F", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d.%m.%y", "%d %b %Y", "%d %b %y",
                  "%d-%b-%Y", "%d-%b-%y", "%d/%b/%Y", "%b %d, %Y", "%b %d %Y", "%a, %d %b %Y",
                  "%a %d %b %Y", "%a, %b %d, %Y", "%a %b %d %Y"})) {
    return time;
  }
  const auto day_first = parse_day_and_time(whole, {"%d/%m/%Y", "%d/%m/%y", "%d-%m-%Y"});
  const auto month_first = parse_day_and_time(whole, {"%m/%d/%Y", "%m/%d/%y", "%m-%d-%Y"});
  if (order != DayOrder::kUnknown) return order == DayOrder::kDayFirst ? day_first : month_first;
  if (day_first && month_first && day_first != month_first) return std::nullopt;
  return day_first ? day_first : month_first;
}

}  // namespace dexlab::history
