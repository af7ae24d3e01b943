#include "lab/common/written_number.h"

#include <strings.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <initializer_list>
#include <string>

namespace dexlab {
namespace {

/// Removes the first of `prefixes` that `text` starts with.
bool skip_any(std::string_view& text, std::initializer_list<std::string_view> prefixes) {
  for (const std::string_view prefix : prefixes) {
    if (text.starts_with(prefix)) {
      text.remove_prefix(prefix.size());
      return true;
    }
  }
  return false;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

}  // namespace

std::optional<double> parse_written_number(std::string_view text, char decimal_mark) {
  std::string plain;
  if (skip_any(text, {"-", "\u2212"})) {
    plain += '-';
  } else {
    skip_any(text, {"+"});
  }

  const std::string_view leading = take_digits(text);
  plain += leading;
  if (!leading.empty() && leading.size() <= 3 && leading.front() != '0') {
    const std::string_view other_mark = decimal_mark == '.' ? "," : ".";
    while (skip_any(text, {other_mark, " ", "\u00a0", "\u2009", "\u202f", "'", "\u2019"})) {
      const std::string_view group = take_digits(text);
      if (group.size() != 3) return std::nullopt;
      plain += group;
    }
  }
  if (skip_any(text, {std::string_view(&decimal_mark, 1)})) {
    plain += '.';
    plain += take_digits(text);
  }
  if (!text.empty() && text.front() != 'e' && text.front() != 'E') return std::nullopt;
  plain += text;

  double value = 0;
  const auto [end, error] = std::from_chars(plain.data(), plain.data() + plain.size(), value);
  if (error != std::errc() || end != plain.data() + plain.size()) return std::nullopt;
  return value;
}

bool is_missing_value(std::string_view text) {
  static constexpr auto kWords = std::to_array<std::string_view>(
      {"nan", "na", "n/a", "null", "none", "nil", "inf", "infinity", "\u221e", "\u2013", "\u2014",
       "?", "#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"});
  skip_any(text, {"--", "-", "+"});
  return text.empty() || std::ranges::any_of(kWords, [&](std::string_view word) {
           return word.size() == text.size() &&
                  strncasecmp(word.data(), text.data(), word.size()) == 0;
         });
}

bool is_unit(std::string_view text) {
  static constexpr auto kUnits = std::to_array<std::string_view>(
      {"%", "ns", "us", "\u00b5s", "\u03bcs", "ms", "s", "sec", "seconds", "B", "bytes", "kB", "KB",
       "KiB", "MB", "MiB", "GB", "GiB"});
  return std::ranges::find(kUnits, text) != kUnits.end();
}

}  // namespace dexlab
