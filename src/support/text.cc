#include "support/text.h"

#include <algorithm>
#include <cctype>

#include "support/error.h"
#include "support/files/files.h"

namespace dexlab {

std::string read_text_file(const std::string& path) { return checked_text(read_file(path), path); }

std::string checked_text(std::string text, std::string_view origin) {
  if (text.find('\0') != std::string::npos) {
    fail("{}: is UTF-16 or binary; save it as UTF-8 text", origin);
  }
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  return text;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const auto* end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
    lines.emplace_back(text.begin(), end);
    text.remove_prefix(lines.back().size());
    if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  }
  return lines;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n\f\v";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

}  // namespace dexlab
