#include "tools/dexlab/units.h"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <span>

namespace dexlab::cli {

namespace {

/// At least three significant digits, and no exponent.
std::string significant(double value) {
  const double size = std::abs(value);
  if (size >= 99.95 && size < 1e18) return format_count(std::llround(value));
  if (size >= 9.995 && size < 1e18) return fmt::format("{:.1f}", value);
  return size >= 0.9995 && size < 1e18 ? fmt::format("{:.2f}", value)
                                       : fmt::format("{:.3g}", value);
}

std::string whole_or_significant(double value) {
  const bool is_whole = value == std::floor(value) && std::abs(value) < 1e18;
  return is_whole ? format_count(std::llround(value)) : significant(value);
}

std::string scaled(double value, double step, std::span<const std::string_view> units) {
  size_t unit = 0;
  for (; unit + 1 < units.size() && std::abs(value) >= step - 0.5; ++unit) value /= step;
  return fmt::format("{} {}", unit == 0 ? whole_or_significant(value) : significant(value),
                     units[unit]);
}

}  // namespace

std::string format_count(int64_t count) {
  std::string text = std::to_string(count);
  const size_t first_digit = count < 0 ? 1 : 0;
  for (size_t end = text.size(); end > first_digit + 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string format_signed_count(int64_t count) {
  return (count > 0 ? "+" : "") + format_count(count);
}

std::string format_quantity(size_t count, std::string_view noun) {
  const std::string_view plural = noun.ends_with('s') ? "es" : "s";
  return fmt::format("{} {}{}", format_count(static_cast<int64_t>(count)), noun,
                     count == 1 ? "" : plural);
}

std::string format_bytes(double bytes) {
  constexpr std::array<std::string_view, 5> kUnits = {"B", "KiB", "MiB", "GiB", "TiB"};
  return scaled(bytes, 1024, kUnits);
}

std::string format_duration(double nanoseconds) {
  if (std::abs(nanoseconds) < 100e9 || std::abs(nanoseconds) > 1e18) {
    constexpr std::array<std::string_view, 4> kUnits = {"ns", "µs", "ms", "s"};
    return scaled(nanoseconds, 1000, kUnits);
  }
  const std::string_view sign = nanoseconds < 0 ? "-" : "";
  const int64_t seconds = std::llround(std::abs(nanoseconds) / 1e9);
  if (seconds < 3600) return fmt::format("{}{}m {:02}s", sign, seconds / 60, seconds % 60);
  return fmt::format("{}{}h {:02}m", sign, seconds / 3600, seconds / 60 % 60);
}

std::string format_change(double fraction) {
  if (fraction == 0) return "0%";
  return fmt::format("{:+.{}f}%", fraction * 100, std::abs(fraction) < 0.09995 ? 2 : 1);
}

std::string format_value(double value, std::string_view unit) {
  if (unit == "ns") return format_duration(value);
  if (unit == "bytes") return format_bytes(value);
  if (unit == "count" || unit.empty()) return whole_or_significant(value);
  return fmt::format("{} {}", whole_or_significant(value), unit);
}

}  // namespace dexlab::cli
